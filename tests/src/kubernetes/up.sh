# One Kubernetes node. Only for `Isolated::start`, which gives it private namespaces and its folder as DIR.
# shellcheck shell=bash

[ $$ = 1 ] || exit 1
ip addr add 10.99.0.1/32 dev lo # The kubelet refuses a loopback address.
# The kubelet rewrites these host-wide settings, so it gets copies.
for key in vm/overcommit_memory vm/panic_on_oom kernel/panic kernel/panic_on_oops kernel/keys/root_maxkeys \
  kernel/keys/root_maxbytes; do
  cat /proc/sys/$key >"sysctl.${key##*/}"
  mount --bind "sysctl.${key##*/}" /proc/sys/$key
done

openssl ecparam -name prime256v1 -genkey -noout -out sa.key
token=$(openssl rand -hex 16)
(umask 077 && echo "$token,admin,1,system:masters" >tokens.csv)
cat >containerd.toml <<END
version = 2
root = "$DIR/containerd"
[plugins."io.containerd.internal.v1.opt"]
path = "$DIR/opt"
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "localhost/busybox:1"
restrict_oom_score_adj = true
cni.conf_dir = "$DIR/cni"
END
cat >kubelet.yaml <<END
---
{apiVersion: kubelet.config.k8s.io/v1beta1, kind: KubeletConfiguration, address: 10.99.0.1,
 authentication: {anonymous: {enabled: true}, webhook: {enabled: false}}, authorization: {mode: AlwaysAllow},
 cgroupsPerQOS: false, enforceNodeAllocatable: [], makeIPTablesUtilChains: false, failSwapOn: false,
 oomScoreAdj: 0, imageGCHighThresholdPercent: 100, evictionHard: {memory.available: 1Mi}, volumePluginDir: $DIR/vol}
END
export KUBECONFIG=$DIR/inner.kubeconfig
kubectl config set-cluster test --server=https://127.0.0.1:6443 --certificate-authority="$DIR/certs/apiserver.crt"
kubectl config set-credentials test --token="$token"
kubectl config set-context test --cluster=test --user=test
kubectl config use-context test

containerd -c containerd.toml >containerd.log 2>&1 &
etcd --data-dir etcd >etcd.log 2>&1 &
kube-apiserver --etcd-servers=http://127.0.0.1:2379 --cert-dir=certs --bind-address=127.0.0.1 \
  --advertise-address=10.99.0.1 --token-auth-file=tokens.csv --authorization-mode=RBAC \
  --service-account-key-file=sa.key --service-account-signing-key-file=sa.key --service-account-issuer=test \
  --service-cluster-ip-range=10.98.0.0/24 --disable-admission-plugins=ServiceAccount \
  --kubelet-preferred-address-types=InternalIP >api.log 2>&1 &
server=$!
until kubectl get --raw /readyz >/dev/null 2>&1; do
  kill -0 $server || { tail api.log; exit 1; }
  sleep .3
done
ctr -n k8s.io images import image.tar
kubelet --config kubelet.yaml --kubeconfig "$KUBECONFIG" --root-dir "$DIR/kubelet" --cert-dir "$DIR/kubelet/pki" \
  --hostname-override n1 --node-ip 10.99.0.1 >kubelet.log 2>&1 &
