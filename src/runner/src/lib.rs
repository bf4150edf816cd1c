//! One build: a template, a build context and prior state in; new state and provisioner messages out.
