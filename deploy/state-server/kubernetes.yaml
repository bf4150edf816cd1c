# Two replicas on PostgreSQL. Build an image that holds the binary and CA certificates, put an HTTPS ingress in front
# of the Service, and make the secret first:
#
#   kubectl create secret generic pulumi-state-server \
#     --from-literal=PULUMI_STATE_SERVER_DATABASE=postgres://... \
#     --from-literal=PULUMI_STATE_SERVER_KEY="$(pulumi-state-server key new)"
apiVersion: apps/v1
kind: Deployment
metadata:
  name: pulumi-state-server
spec:
  replicas: 2
  selector:
    matchLabels: { app: pulumi-state-server }
  template:
    metadata:
      labels: { app: pulumi-state-server }
    spec:
      automountServiceAccountToken: false
      # Service links would define PULUMI_STATE_SERVER_* variables of their own.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 30
      containers:
        - name: server
          image: registry.example.com/platform/pulumi-state-server:0.1.0
          command: [pulumi-state-server]
          env:
            - { name: PULUMI_STATE_SERVER_LISTEN, value: "0.0.0.0:8800" }
            - { name: PULUMI_STATE_SERVER_URL, value: "https://state.example.com" }
            - { name: PULUMI_STATE_SERVER_GITLAB_URL, value: "https://gitlab.example.com" }
          envFrom:
            - secretRef: { name: pulumi-state-server }
          ports:
            - { name: http, containerPort: 8800 }
          readinessProbe:
            httpGet: { path: /healthz, port: http }
          resources:
            requests: { cpu: 100m, memory: 256Mi }
          securityContext:
            runAsNonRoot: true
            runAsUser: 65532
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
---
apiVersion: v1
kind: Service
metadata:
  name: pulumi-state-server
spec:
  selector: { app: pulumi-state-server }
  ports:
    - { name: http, port: 80, targetPort: http }
