//! A private Kubernetes cluster.
