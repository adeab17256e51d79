# shellcheck shell=bash
# The Helm chart, on a real API server with its controllers. There is no node, so pods are made but never run.

start_cluster() {
    local token authority=$SCRATCH/certificates/apiserver.crt
    token=$(openssl rand -hex 16)
    echo "$token,admin,admin,system:masters" >"$SCRATCH/tokens"
    quietly openssl genrsa -out "$SCRATCH/accounts.key" 2048
    etcd --data-dir "$SCRATCH/etcd" --listen-client-urls http://127.0.0.1:2379 \
        --advertise-client-urls http://127.0.0.1:2379 &>"$SCRATCH/etcd.log" &
    kube-apiserver --etcd-servers http://127.0.0.1:2379 --cert-dir "$SCRATCH/certificates" \
        --bind-address 127.0.0.1 --advertise-address 127.0.0.1 --endpoint-reconciler-type none \
        --service-cluster-ip-range 10.0.0.0/24 --token-auth-file "$SCRATCH/tokens" --authorization-mode RBAC \
        --service-account-issuer https://127.0.0.1 --service-account-key-file "$SCRATCH/accounts.key" \
        --service-account-signing-key-file "$SCRATCH/accounts.key" &>"$SCRATCH/apiserver.log" &
    eventually test -s "$authority"
    export KUBECONFIG=$SCRATCH/kubeconfig
    quietly kubectl config set-cluster test --server https://127.0.0.1:6443 --certificate-authority "$authority"
    quietly kubectl config set-credentials admin --token "$token"
    quietly kubectl config set-context test --cluster test --user admin --namespace games
    quietly kubectl config use-context test
    eventually kubectl get --raw /readyz
    kube-controller-manager --kubeconfig "$KUBECONFIG" --leader-elect=false --secure-port 0 \
        --controllers statefulset,serviceaccount,endpointslice,disruption,garbagecollector &>"$SCRATCH/controllers.log" &
}

# Stands in for the Prometheus Operator's definition, and checks no field.
define_service_monitors() {
    quietly kubectl create --filename - <<'END'
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: servicemonitors.monitoring.coreos.com }
spec:
  group: monitoring.coreos.com
  scope: Namespaced
  names: { kind: ServiceMonitor, plural: servicemonitors }
  versions:
    - { name: v1, served: true, storage: true, schema: { openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true } } }
END
    eventually kubectl get servicemonitors
}

VALUES=(--values "$DEPLOY/chart/ci/values.yaml")
release() { helm upgrade --install nightjar "$DEPLOY/chart" "${VALUES[@]}" "$@"; }
get() { kubectl get --output json "$@"; }
key() { get secret nightjar-key | jq -r '.data["key.pem"]' | base64 --decode | openssl pkey -pubout; }
has_pods() { [[ $(get statefulset nightjar | jq .status.replicas) == "$1" ]]; }
services() { get services | jq -r '[.items[] | "\(.metadata.name):\([.spec.ports[].port] | unique[])"] | join(" ")'; }
# set_ready POD ADDRESS True|False: what a node would report.
set_ready() {
    quietly kubectl patch pod "$1" --subresource status --type merge --patch \
        "{\"status\": {\"podIP\": \"$2\", \"podIPs\": [{\"ip\": \"$2\"}], \"conditions\": [{\"type\": \"Ready\", \"status\": \"$3\"}]}}"
}
# leads_to SERVICE PODS
leads_to() {
    [[ $(get endpointslices --selector "kubernetes.io/service-name=$1" |
        jq -r '[.items[].endpoints[]? | select(.conditions.ready).targetRef.name] | sort | join(" ")') == "$2" ]]
}

start_cluster
define_service_monitors
quietly kubectl create namespace games
quietly kubectl label namespace games pod-security.kubernetes.io/enforce=restricted

refused "a misspelt value is refused" replicsa release --set replicsa=3
refused "a value out of range is refused" players release --set players=9
refused "an Ingress with no host is refused" host release --set ingress.host=
refused "the image and the public host are required" publicHost helm install nightjar "$DEPLOY/chart"
helm template nightjar "$DEPLOY/chart" "${VALUES[@]}" >"$SCRATCH/rendered.yaml"
quietly kubectl create --dry-run=server --validate=strict --filename "$SCRATCH/rendered.yaml"
sed s/readinessProbe/readynessProbe/ "$SCRATCH/rendered.yaml" >"$SCRATCH/misspelt.yaml"
refused "the API server knows every field, and refuses a misspelt one" readynessProbe \
    kubectl create --dry-run=server --validate=strict --filename "$SCRATCH/misspelt.yaml"

quietly release
eventually has_pods 2
get pod nightjar-1 | holds "the restricted security standard admits the pods, each with its index and time to drain" '
    .metadata.labels["apps.kubernetes.io/pod-index"] == "1" and .spec.terminationGracePeriodSeconds > 1800
    and any(.spec.containers[0].args[]; . == "--drain-s=1800")'
same "each pod has a port" "nightjar:4000 nightjar-0:4001 nightjar-1:4002 nightjar-peers:4000" "$(services)"
get ingress nightjar | holds "and a path" '[.spec.rules[0].http.paths[] | "\(.path) \(.backend.service.name)"]
    == ["/fps nightjar", "/fps/0 nightjar-0", "/fps/1 nightjar-1"]'
monitored=$(get servicemonitor nightjar | jq -r '.spec.selector.matchLabels | to_entries | map("\(.key)=\(.value)") | join(",")')
same "Prometheus is given one Service" service/nightjar-peers "$(kubectl get services --selector "$monitored" --output name)"

# An endpoint is listed only for a pod on a node.
quietly kubectl create --filename - <<<'{"apiVersion": "v1", "kind": "Node", "metadata": {"name": "node"}}'
for pod in nightjar-0 nightjar-1; do
    quietly kubectl create --filename - <<<"{\"apiVersion\": \"v1\", \"kind\": \"Binding\", \"metadata\": {\"name\": \"$pod\"}, \"target\": {\"name\": \"node\"}}"
done
set_ready nightjar-0 10.1.0.1 True
set_ready nightjar-1 10.1.0.2 True
eventually leads_to nightjar "nightjar-0 nightjar-1"

first_key=$(key)
revision=$(get statefulset nightjar | jq .status.updateRevision)
quietly release --set replicas=1
eventually leads_to nightjar nightjar-0
set_ready nightjar-1 10.1.0.2 False
sleep 2
leads_to nightjar-1 nightjar-1 || fail "a draining pod's players cannot reach it"
leads_to nightjar-peers "nightjar-0 nightjar-1" || fail "a draining pod's peers cannot reach it"
echo "ok: a pod that is scaled away leaves the lobby, but its players and peers still reach it"
same "scaling restarts no other pod" "$revision" "$(get statefulset nightjar | jq .status.updateRevision)"

quietly kubectl delete pod nightjar-1 --force
eventually has_pods 1
quietly release --set replicas=1 --set image.tag=second
same "the next upgrade removes its Service" "nightjar:4000 nightjar-0:4001 nightjar-peers:4000" "$(services)"
same "the key survives upgrades" "$first_key" "$(key)"
quietly helm uninstall nightjar
quietly release
same "and installing again" "$first_key" "$(key)"

quietly helm install other "$DEPLOY/chart" --set image.repository=nightjar-server,image.tag=first,publicHost=192.0.2.1 \
    --set service.type=NodePort,service.port=30400,existingKeySecret=mine
get service other-nightjar-1 | holds "with NodePort, a node's port is the one that players are told" '[.spec.ports[].nodePort] == [30402, 30402]'
refused "with a key of the user's, the chart makes none" "not found" get secret other-nightjar-key
