# Values for Coder's Helm chart, to be given beside your own:
#
#   helm upgrade coder coder-v2/coder --namespace coder --values yours.yaml --values deploy/values.yaml
#
# Helm replaces lists instead of merging them. If your own values have `volumes`, `volumeMounts` or `extraTemplates`,
# copy these entries into them.

coder:
  image:
    # Where you pushed the image that deploy/Dockerfile builds.
    repo: registry.example.com/coder-pulumi
    tag: latest
  # The chart overrides an image's entry point, and adds the argument `server` itself.
  command:
    - /usr/local/bin/pulumi-coder-entrypoint
  # Lets Coder's user write to the volume.
  podSecurityContext:
    fsGroup: 1000
    fsGroupChangePolicy: OnRootMismatch
  volumes:
    - name: pulumi-coder-cache
      persistentVolumeClaim:
        claimName: pulumi-coder-cache
  volumeMounts:
    - name: pulumi-coder-cache
      mountPath: /var/cache/pulumi-coder

extraTemplates:
  # Prepared templates and plugins. No state lives here: losing it only makes each template's next build slow.
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: pulumi-coder-cache
    spec:
      accessModes:
        - ReadWriteOnce
      resources:
        requests:
          storage: 15Gi
