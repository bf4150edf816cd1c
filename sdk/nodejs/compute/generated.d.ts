// Generated from sdk/schema by `make generate`. Do not edit.

import * as pulumi from "@pulumi/pulumi";

/**
 * Shell commands that run on the local machine, or inside a container, pod or instance, when this resource is
 * created, changed and deleted. A new instance of the target runs `create` again.
 */
export declare class Command extends pulumi.CustomResource {
  constructor(name: string, args?: CommandArgs, opts?: pulumi.CustomResourceOptions);
  /** The script that runs on creation. If it fails, nothing is recorded and the next build runs it again. */
  readonly create: pulumi.Output<string | undefined>;
  /**
   * The script that runs when it or `create`, `env`, `stdin`, `user`, `directory` or `shell` changes. Without it,
   * such a change runs the old `delete` and then the new `create`.
   */
  readonly update: pulumi.Output<string | undefined>;
  /**
   * The script that runs on deletion, unless the target is gone or stopped. Like `update`, it finds the standard
   * output of `create` in `PULUMI_COMMAND_STDOUT`.
   */
  readonly delete: pulumi.Output<string | undefined>;
  /** Values of any type. When one changes, `delete` runs and then `create`. */
  readonly triggers: pulumi.Output<Array<unknown>>;
  /** Environment variables, added to the target's. This is the place for secrets. */
  readonly env: pulumi.Output<Record<string, string>>;
  /** The standard input of each script, up to 4 MiB. */
  readonly stdin: pulumi.Output<string | undefined>;
  /** The user to run as, by name or number. Defaults to the target's own. */
  readonly user: pulumi.Output<string | undefined>;
  /** The working directory. Defaults to the target's own, and on the local machine to the template's folder. */
  readonly directory: pulumi.Output<string | undefined>;
  /** A POSIX shell, such as `bash`. Defaults to `/bin/sh`. */
  readonly shell: pulumi.Output<string | undefined>;
  /** Seconds after which a script and the processes it started are ended. There is no limit by default. */
  readonly timeout: pulumi.Output<number | undefined>;
  /** Where to run. Defaults to the local machine. */
  readonly target: pulumi.Output<types.Target | undefined>;
  /**
   * The last 64 KiB of the standard output of the latest `create` or `update`, without its final line breaks. It is
   * secret if any input is.
   */
  readonly stdout: pulumi.Output<string>;
  /** The same of its standard error. */
  readonly stderr: pulumi.Output<string>;
  /** Its exit status. Any but 0 fails the build. */
  readonly exitCode: pulumi.Output<number>;
  /** What `stdout` was after `create`. */
  readonly createStdout: pulumi.Output<string>;
  /** The identity of the container, pod or instance that it ran in. */
  readonly instance: pulumi.Output<string>;
}

/** The inputs of {@link Command}. */
export interface CommandArgs {
  /** The script that runs on creation. If it fails, nothing is recorded and the next build runs it again. */
  create?: pulumi.Input<string | undefined>;
  /**
   * The script that runs when it or `create`, `env`, `stdin`, `user`, `directory` or `shell` changes. Without it,
   * such a change runs the old `delete` and then the new `create`.
   */
  update?: pulumi.Input<string | undefined>;
  /**
   * The script that runs on deletion, unless the target is gone or stopped. Like `update`, it finds the standard
   * output of `create` in `PULUMI_COMMAND_STDOUT`.
   */
  delete?: pulumi.Input<string | undefined>;
  /** Values of any type. When one changes, `delete` runs and then `create`. */
  triggers?: pulumi.Input<ReadonlyArray<pulumi.Input<unknown>> | undefined>;
  /** Environment variables, added to the target's. This is the place for secrets. */
  env?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /** The standard input of each script, up to 4 MiB. */
  stdin?: pulumi.Input<string | undefined>;
  /** The user to run as, by name or number. Defaults to the target's own. */
  user?: pulumi.Input<string | undefined>;
  /** The working directory. Defaults to the target's own, and on the local machine to the template's folder. */
  directory?: pulumi.Input<string | undefined>;
  /** A POSIX shell, such as `bash`. Defaults to `/bin/sh`. */
  shell?: pulumi.Input<string | undefined>;
  /** Seconds after which a script and the processes it started are ended. There is no limit by default. */
  timeout?: pulumi.Input<number | undefined>;
  /** Where to run. Defaults to the local machine. */
  target?: pulumi.Input<types.TargetArgs | undefined>;
}

/**
 * A running Docker or Podman container. A change replaces it, the old one going first, and one that has stopped is
 * started again. Import one by its id or name.
 */
export declare class Container extends pulumi.CustomResource {
  constructor(name: string, args: ContainerArgs, opts?: pulumi.CustomResourceOptions);
  /** The image, by tag, digest or id. A tag that moves replaces nothing. */
  readonly image: pulumi.Output<string>;
  /**
   * When to pull the image, with the credentials of `docker login` or `podman login`, as the container is made. One
   * of `missing`, `always`, `never`. Defaults to `missing`.
   */
  readonly pull: pulumi.Output<string>;
  /** The program and its arguments, in place of the image's. */
  readonly command: pulumi.Output<Array<string> | undefined>;
  /** The entry point, in place of the image's. */
  readonly entrypoint: pulumi.Output<Array<string> | undefined>;
  /** Environment variables. */
  readonly env: pulumi.Output<Record<string, string>>;
  /** `user` or `user:group`, by name or number, in place of the image's. */
  readonly user: pulumi.Output<string | undefined>;
  /** The working directory, in place of the image's. */
  readonly workingDir: pulumi.Output<string | undefined>;
  /** The host name inside. */
  readonly hostname: pulumi.Output<string | undefined>;
  /** Labels. */
  readonly labels: pulumi.Output<Record<string, string>>;
  /** How many CPUs it may use, such as `2` or `0.5`. */
  readonly cpus: pulumi.Output<number | undefined>;
  /** How much memory it may use, in MiB. */
  readonly memory: pulumi.Output<number | undefined>;
  /** Volumes and folders of the engine's host. */
  readonly mounts: pulumi.Output<Array<types.Mount>>;
  /** Ports to publish on the engine's host. */
  readonly ports: pulumi.Output<Array<types.Port>>;
  /** A network's name, `host`, `none` or `container:NAME`. Defaults to the engine's bridge. */
  readonly network: pulumi.Output<string | undefined>;
  /** Entries for `/etc/hosts`, from name to address. The address `host-gateway` is the engine's host. */
  readonly extraHosts: pulumi.Output<Record<string, string>>;
  /** Whether the engine's init runs as the first process, to reap orphans and pass on signals. Defaults to `false`. */
  readonly init: pulumi.Output<boolean>;
  /** Whether it gets every capability and device of the host. Defaults to `false`. */
  readonly privileged: pulumi.Output<boolean>;
  /** The OCI runtime, such as `sysbox-runc`. */
  readonly runtime: pulumi.Output<string | undefined>;
  /** When the engine restarts it. One of `no`, `on-failure`, `always`, `unless-stopped`. Defaults to `no`. */
  readonly restart: pulumi.Output<string>;
  /** Seconds between SIGTERM and SIGKILL when it is deleted, up to 600. Defaults to `0`. */
  readonly destroyGraceSeconds: pulumi.Output<number>;
  /**
   * Any other part of the engine's `HostConfig`, under the engine's own names, such as `{"CapAdd":
   * ["SYS_PTRACE"]}`. Its lists add to those that the other inputs make, and its other values win.
   */
  readonly hostConfig: pulumi.Output<Record<string, unknown>>;
  /** The container's name. */
  readonly name: pulumi.Output<string>;
  /** The id of the image that it was made from. */
  readonly imageId: pulumi.Output<string>;
  /** Its address, which is empty if it has no network of its own. */
  readonly ipAddress: pulumi.Output<string>;
  /** The host's port for each published one, by keys such as `8080/tcp`. */
  readonly publishedPorts: pulumi.Output<Record<string, number>>;
  /** Whether it was running when last seen. */
  readonly running: pulumi.Output<boolean>;
}

/** The inputs of {@link Container}. */
export interface ContainerArgs {
  /** The image, by tag, digest or id. A tag that moves replaces nothing. */
  image: pulumi.Input<string>;
  /**
   * When to pull the image, with the credentials of `docker login` or `podman login`, as the container is made. One
   * of `missing`, `always`, `never`. Defaults to `missing`.
   */
  pull?: pulumi.Input<string | undefined>;
  /** Defaults to `coder-WORKSPACE_ID-LOGICAL_NAME`. */
  name?: pulumi.Input<string | undefined>;
  /** The program and its arguments, in place of the image's. */
  command?: pulumi.Input<ReadonlyArray<pulumi.Input<string>> | undefined>;
  /** The entry point, in place of the image's. */
  entrypoint?: pulumi.Input<ReadonlyArray<pulumi.Input<string>> | undefined>;
  /** Environment variables. */
  env?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /** `user` or `user:group`, by name or number, in place of the image's. */
  user?: pulumi.Input<string | undefined>;
  /** The working directory, in place of the image's. */
  workingDir?: pulumi.Input<string | undefined>;
  /** The host name inside. */
  hostname?: pulumi.Input<string | undefined>;
  /** Labels. */
  labels?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /** How many CPUs it may use, such as `2` or `0.5`. */
  cpus?: pulumi.Input<number | undefined>;
  /** How much memory it may use, in MiB. */
  memory?: pulumi.Input<number | undefined>;
  /** Volumes and folders of the engine's host. */
  mounts?: pulumi.Input<ReadonlyArray<pulumi.Input<types.MountArgs>> | undefined>;
  /** Ports to publish on the engine's host. */
  ports?: pulumi.Input<ReadonlyArray<pulumi.Input<types.PortArgs>> | undefined>;
  /** A network's name, `host`, `none` or `container:NAME`. Defaults to the engine's bridge. */
  network?: pulumi.Input<string | undefined>;
  /** Entries for `/etc/hosts`, from name to address. The address `host-gateway` is the engine's host. */
  extraHosts?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /** Whether the engine's init runs as the first process, to reap orphans and pass on signals. Defaults to `false`. */
  init?: pulumi.Input<boolean | undefined>;
  /** Whether it gets every capability and device of the host. Defaults to `false`. */
  privileged?: pulumi.Input<boolean | undefined>;
  /** The OCI runtime, such as `sysbox-runc`. */
  runtime?: pulumi.Input<string | undefined>;
  /** When the engine restarts it. One of `no`, `on-failure`, `always`, `unless-stopped`. Defaults to `no`. */
  restart?: pulumi.Input<string | undefined>;
  /** Seconds between SIGTERM and SIGKILL when it is deleted, up to 600. Defaults to `0`. */
  destroyGraceSeconds?: pulumi.Input<number | undefined>;
  /**
   * Any other part of the engine's `HostConfig`, under the engine's own names, such as `{"CapAdd":
   * ["SYS_PTRACE"]}`. Its lists add to those that the other inputs make, and its other values win.
   */
  hostConfig?: pulumi.Input<Record<string, pulumi.Input<unknown>> | undefined>;
}

/**
 * A file, or a folder of files, on the local machine or inside a container, pod or instance. It is written over
 * what is at its path, restored when a refresh finds it changed, and removed on deletion. Give exactly one of
 * `content`, `contentBase64` and `source`.
 */
export declare class File extends pulumi.CustomResource {
  constructor(name: string, args: FileArgs, opts?: pulumi.CustomResourceOptions);
  /** The absolute path on the target. Missing folders are made. */
  readonly path: pulumi.Output<string>;
  /** The text, up to 4 MiB. */
  readonly content: pulumi.Output<string | undefined>;
  /** The bytes in base64, up to 4 MiB. */
  readonly contentBase64: pulumi.Output<string | undefined>;
  /**
   * A local file or folder of any size, relative to the template. A folder's files are merged into `path`, and
   * other files there are never touched.
   */
  readonly source: pulumi.Output<string | undefined>;
  /**
   * The permissions of each file, as octal text such as `0644`. Defaults to `0600` for secret content, `0755` for
   * an executable source, and otherwise `0644`.
   */
  readonly mode: pulumi.Output<string | undefined>;
  /**
   * `user` or `user:group`, by name or number, for the files and any folders made. Defaults to the target's own
   * user.
   */
  readonly owner: pulumi.Output<string | undefined>;
  /** Where the file lives. Defaults to the local machine. */
  readonly target: pulumi.Output<types.Target | undefined>;
  /** The SHA-256 of the content, or of a folder's names and contents. It suits a Command's `triggers`. */
  readonly sha256: pulumi.Output<string>;
  /** The folder that `files` are relative to. */
  readonly folder: pulumi.Output<string>;
  /** The files that were written. */
  readonly files: pulumi.Output<Array<string>>;
  /** Those of them whose source is executable. */
  readonly executables: pulumi.Output<Array<string>>;
  /** The folders that had to be made. Deletion removes those that are then empty. */
  readonly createdFolders: pulumi.Output<Array<string>>;
  /** A hash of the contents, modes and owners as they were written. */
  readonly fingerprint: pulumi.Output<string>;
  /** Whether the last refresh found them changed. */
  readonly drifted: pulumi.Output<boolean>;
  /** The identity of the container, pod or instance that holds them. */
  readonly instance: pulumi.Output<string>;
}

/** The inputs of {@link File}. */
export interface FileArgs {
  /** The absolute path on the target. Missing folders are made. */
  path: pulumi.Input<string>;
  /** The text, up to 4 MiB. */
  content?: pulumi.Input<string | undefined>;
  /** The bytes in base64, up to 4 MiB. */
  contentBase64?: pulumi.Input<string | undefined>;
  /**
   * A local file or folder of any size, relative to the template. A folder's files are merged into `path`, and
   * other files there are never touched.
   */
  source?: pulumi.Input<string | undefined>;
  /**
   * The permissions of each file, as octal text such as `0644`. Defaults to `0600` for secret content, `0755` for
   * an executable source, and otherwise `0644`.
   */
  mode?: pulumi.Input<string | undefined>;
  /**
   * `user` or `user:group`, by name or number, for the files and any folders made. Defaults to the target's own
   * user.
   */
  owner?: pulumi.Input<string | undefined>;
  /** Where the file lives. Defaults to the local machine. */
  target?: pulumi.Input<types.TargetArgs | undefined>;
}

/** A Docker or Podman volume, such as a workspace's home. Import one by its name. */
export declare class Volume extends pulumi.CustomResource {
  constructor(name: string, args?: VolumeArgs, opts?: pulumi.CustomResourceOptions);
  /** The driver's options. */
  readonly driverOpts: pulumi.Output<Record<string, string> | undefined>;
  /**
   * Labels, set when the volume is made. An engine cannot change them later, and a change never replaces the
   * volume.
   */
  readonly labels: pulumi.Output<Record<string, string>>;
  /** The volume's name, for a container's `mounts`. */
  readonly name: pulumi.Output<string>;
  /** Its driver. */
  readonly driver: pulumi.Output<string>;
  /** Where its files are on the engine's host. */
  readonly mountpoint: pulumi.Output<string>;
  /** The workspace that made it. It is empty for a volume that was made by other means and imported. */
  readonly workspace: pulumi.Output<string>;
}

/** The inputs of {@link Volume}. */
export interface VolumeArgs {
  /** Defaults to `coder-WORKSPACE_ID-LOGICAL_NAME`. Never build it from a name that a user can change. */
  name?: pulumi.Input<string | undefined>;
  /** The volume driver. Defaults to the engine's own, `local`. */
  driver?: pulumi.Input<string | undefined>;
  /** The driver's options. */
  driverOpts?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /**
   * Labels, set when the volume is made. An engine cannot change them later, and a change never replaces the
   * volume.
   */
  labels?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
}

/** Where the engines are. Each is contacted only when a resource needs it, and no setting replaces a resource. */
export declare class Provider extends pulumi.ProviderResource {
  constructor(name: string, args?: ProviderArgs, opts?: pulumi.ResourceOptions);
}

/** The inputs of {@link Provider}. */
export interface ProviderArgs {
  /**
   * The Docker or Podman engine, as `unix://PATH` or `tcp://HOST:PORT`. Defaults to `DOCKER_HOST`,
   * `CONTAINER_HOST`, the current Docker context, then the usual sockets.
   */
  dockerHost?: pulumi.Input<string | undefined>;
  /**
   * A folder holding `ca.pem`, `cert.pem` and `key.pem`, to reach a `tcp://` engine with TLS. Defaults to
   * `DOCKER_CERT_PATH` when `DOCKER_TLS_VERIFY` is set.
   */
  dockerCertPath?: pulumi.Input<string | undefined>;
  /** The path of a kubeconfig file. Defaults to `KUBECONFIG`, `~/.kube/config`, then the pod's service account. */
  kubeconfig?: pulumi.Input<string | undefined>;
  /** The kubeconfig's context. Defaults to its current one. */
  kubeContext?: pulumi.Input<string | undefined>;
  /**
   * The path of LXD's or Incus's socket. Defaults to `INCUS_SOCKET`, `LXD_SOCKET`, `INCUS_DIR`, `LXD_DIR`, then the
   * usual sockets.
   */
  lxdSocket?: pulumi.Input<string | undefined>;
}

/** The types of nested values. */
export declare namespace types {
  /** A Docker or Podman container. */
  interface DockerTargetArgs {
    /** The container's id or name. */
    container: pulumi.Input<string>;
  }
  /** A Docker or Podman container. */
  interface DockerTarget {
    /** The container's id or name. */
    container: string;
  }
  /** A container of a Kubernetes pod. Give `pod` or `selector`. */
  interface KubernetesTargetArgs {
    /** The pod's name. */
    pod?: pulumi.Input<string | undefined>;
    /** A label selector such as `app=box`, for the pod of a Deployment. The newest pod that matches is used. */
    selector?: pulumi.Input<string | undefined>;
    /** Defaults to the namespace of the kubeconfig's context. */
    namespace?: pulumi.Input<string | undefined>;
    /** Defaults to the pod's default container, or else its first. */
    container?: pulumi.Input<string | undefined>;
  }
  /** A container of a Kubernetes pod. Give `pod` or `selector`. */
  interface KubernetesTarget {
    /** The pod's name. */
    pod?: string;
    /** A label selector such as `app=box`, for the pod of a Deployment. The newest pod that matches is used. */
    selector?: string;
    /** Defaults to the namespace of the kubeconfig's context. */
    namespace?: string;
    /** Defaults to the pod's default container, or else its first. */
    container?: string;
  }
  /** An LXD or Incus instance. */
  interface LxdTargetArgs {
    /** The instance's name. */
    instance: pulumi.Input<string>;
    /** Defaults to the project `default`. */
    project?: pulumi.Input<string | undefined>;
  }
  /** An LXD or Incus instance. */
  interface LxdTarget {
    /** The instance's name. */
    instance: string;
    /** Defaults to the project `default`. */
    project?: string;
  }
  /** Something mounted in a container. Give `volume` or `hostPath`. */
  interface MountArgs {
    /** The name of a volume that exists. */
    volume?: pulumi.Input<string | undefined>;
    /** An absolute path on the engine's host. */
    hostPath?: pulumi.Input<string | undefined>;
    /** The absolute path in the container. */
    path: pulumi.Input<string>;
    /** Whether the container may only read it. Defaults to `false`. */
    readOnly?: pulumi.Input<boolean | undefined>;
  }
  /** Something mounted in a container. Give `volume` or `hostPath`. */
  interface Mount {
    /** The name of a volume that exists. */
    volume?: string;
    /** An absolute path on the engine's host. */
    hostPath?: string;
    /** The absolute path in the container. */
    path: string;
    /** Whether the container may only read it. Defaults to `false`. */
    readOnly?: boolean;
  }
  /** A port of a container that is published on the engine's host. */
  interface PortArgs {
    /** The port in the container. */
    internal: pulumi.Input<number>;
    /** The port on the host. Defaults to a free one. */
    external?: pulumi.Input<number | undefined>;
    /** The host's address to listen on. Give `0.0.0.0` to let other machines in. Defaults to `127.0.0.1`. */
    ip?: pulumi.Input<string | undefined>;
    /** The protocol. One of `tcp`, `udp`, `sctp`. Defaults to `tcp`. */
    protocol?: pulumi.Input<string | undefined>;
  }
  /** A port of a container that is published on the engine's host. */
  interface Port {
    /** The port in the container. */
    internal: number;
    /** The port on the host. Defaults to a free one. */
    external?: number;
    /** The host's address to listen on. Give `0.0.0.0` to let other machines in. Defaults to `127.0.0.1`. */
    ip?: string;
    /** The protocol. One of `tcp`, `udp`, `sctp`. Defaults to `tcp`. */
    protocol?: string;
  }
  /** Where a command runs or a file lives. Give exactly one. */
  interface TargetArgs {
    /** A Docker or Podman container. */
    docker?: pulumi.Input<types.DockerTargetArgs | undefined>;
    /** A container of a Kubernetes pod. */
    kubernetes?: pulumi.Input<types.KubernetesTargetArgs | undefined>;
    /** An LXD or Incus instance. */
    lxd?: pulumi.Input<types.LxdTargetArgs | undefined>;
  }
  /** Where a command runs or a file lives. Give exactly one. */
  interface Target {
    /** A Docker or Podman container. */
    docker?: types.DockerTarget;
    /** A container of a Kubernetes pod. */
    kubernetes?: types.KubernetesTarget;
    /** An LXD or Incus instance. */
    lxd?: types.LxdTarget;
  }
}
