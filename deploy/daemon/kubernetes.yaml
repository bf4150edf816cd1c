# Runs the provisioner daemon. See docs/daemon.md. Set the image and CODER_URL, and create the key's secret:
#
#   kubectl create secret generic pulumi-coder --from-file=key=FILE
#
# A StatefulSet keeps each daemon's name and disk, which recovery after a crash needs.
apiVersion: v1
kind: ServiceAccount
metadata:
  # Bind to it the roles that your templates need.
  name: pulumi-coder
---
apiVersion: v1
kind: Service
metadata:
  name: pulumi-coder
  labels:
    app.kubernetes.io/name: pulumi-coder
spec:
  clusterIP: None
  selector:
    app.kubernetes.io/name: pulumi-coder
  ports:
    - name: metrics
      port: 2112
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: pulumi-coder
spec:
  serviceName: pulumi-coder
  replicas: 1
  podManagementPolicy: Parallel
  selector:
    matchLabels:
      app.kubernetes.io/name: pulumi-coder
  template:
    metadata:
      labels:
        app.kubernetes.io/name: pulumi-coder
    spec:
      serviceAccountName: pulumi-coder
      # Running builds finish after SIGTERM.
      terminationGracePeriodSeconds: 900
      # Makes the pause container process 1, so that it reaps what a build's children leave.
      shareProcessNamespace: true
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        fsGroup: 1000
        # Otherwise every restart makes the checkpoints readable by the group.
        fsGroupChangePolicy: OnRootMismatch
      containers:
        - name: daemon
          image: registry.example.com/pulumi-coder:0.1.0
          command: [pulumi-coder, serve, --concurrency=4, --prometheus-enable, --prometheus-address=0.0.0.0:2112]
          env:
            - name: CODER_URL
              value: https://coder.example.com
            - name: CODER_PROVISIONER_DAEMON_KEY
              valueFrom:
                secretKeyRef:
                  name: pulumi-coder
                  key: key
            - name: PULUMI_CODER_HOME
              value: /var/lib/pulumi-coder
          ports:
            - name: metrics
              containerPort: 2112
          livenessProbe:
            httpGet:
              path: /healthz
              port: metrics
            timeoutSeconds: 10
            failureThreshold: 6
          readinessProbe:
            httpGet:
              path: /readyz
              port: metrics
          resources:
            # Mostly for the engine and the templates' programs.
            requests:
              cpu: "1"
              memory: 2Gi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: home
              mountPath: /var/lib/pulumi-coder
  volumeClaimTemplates:
    - metadata:
        name: home
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests:
            storage: 20Gi
