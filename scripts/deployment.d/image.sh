# shellcheck shell=bash
# The image of each architecture, unpacked and run in a chroot as its own user.

# lend_emulator PROGRAM: puts QEMU in the image's root. It needs its libraries, so only a foreign image gets it.
lend_emulator() {
    ldd "$1" | grep -o '/[^ ]*' | xargs cp --dereference --parents --target-directory "$root" "$1"
    emulator=("$1")
}
in_image() { chroot --userspec "$user" "$root" "${emulator[@]}" "$@"; }
status_of() { curl --silent --output /dev/null --write-out '%{http_code}' "http://127.0.0.1:4000$1"; }

# serve ARGUMENTS...
serve() {
    chroot --userspec "$user" "$root" "${emulator[@]}" "${entrypoint[@]}" "$@" &>"$SCRATCH/server.log" &
    server=$!
    eventually curl --fail http://127.0.0.1:4000/healthz
    eventually grep invite: "$SCRATCH/server.log"
}
stop() {
    kill "$server"
    wait "$server" || fail "the server ended with status $?: $(<"$SCRATCH/server.log")"
}
# A room whose players may yet rejoin would hold up the drain, which a second signal cuts short.
stop_at_once() {
    kill "$server"
    sleep 1
    kill "$server" 2>/dev/null || true
    wait "$server" || true
}
fingerprint() { sed -n 's/.*invite: .*#\([0-9a-f]\{32\}\).*/\1/p' "$SCRATCH/server.log" | head -n 1; }
fingerprint_of() { openssl pkey -in "$1" -pubout -outform DER | sha256sum | cut -c 1-32; }
# plays TRANSPORT
plays() {
    "$NIGHTJAR" bench load --join 127.0.0.1:4000 --rooms 1 --seconds 5 --transport "$1" --json |
        holds "$architecture: a room plays over $1" '.inputs_per_s > 20'
}

unpack() {
    local container settings
    container=$(buildah from --pull-never --arch "$architecture" "localhost/nightjar-server:$architecture")
    root=$(buildah mount "$container")
    # As a container engine has it, whatever the store's own folder allows.
    chmod 755 "$root"
    settings=$(buildah inspect --type image "localhost/nightjar-server:$architecture" | jq .Docker.config)
    user=$(jq -r .User <<<"$settings")
    mapfile -t entrypoint < <(jq -r '.Entrypoint[]' <<<"$settings")
    mapfile -t health_check < <(jq -r '.Healthcheck.Test[1:][]' <<<"$settings")

    same "$architecture: the image has no system, and no root user" "data licenses nightjar-server 65534:65534" "$(cd "$root" && echo *) $user"
    readelf --file-header --program-headers --dynamic "$root/nightjar-server" >"$SCRATCH/headers"
    same "$architecture: the program is static" 0 "$(grep -cE 'INTERP|NEEDED' "$SCRATCH/headers")"
    same "$architecture: and for that processor" 1 "$(grep -ci "Machine:.*${cpu/_/-}" "$SCRATCH/headers")"
    # A container engine gives every container these, and the static program takes its random numbers there.
    mkdir -m 755 "$root/dev"
    mknod -m 444 "$root/dev/urandom" c 1 9
    mknod -m 444 "$root/dev/random" c 1 8
    emulator=()
    if [[ $cpu != "$(uname -m)" ]]; then lend_emulator "$(command -v "qemu-$cpu")"; fi
}

serves_as_compose_starts_it() {
    local arguments first
    mapfile -t arguments < <(docker-compose --file "$DEPLOY/compose.yaml" config --format json | jq -r '.services.nightjar.command[]')
    serve "${arguments[@]}"
    quietly in_image "${health_check[@]}"
    first=$(fingerprint)
    same "$architecture: the server makes its key in the volume" "$(fingerprint_of "$root/data/key.pem")" "$first"
    plays websocket
    plays quic
    stop_at_once
    if in_image "${health_check[@]}" &>/dev/null; then fail "the health check passes with no server"; fi
    serve "${arguments[@]}"
    same "$architecture: the invite survives a restart" "$first" "$(fingerprint)"
    stop
}

serves_as_the_chart_starts_it() {
    local arguments
    # With no Service between, pod 0's public port must be the one that it listens on.
    helm template nightjar "$DEPLOY/chart" --values "$DEPLOY/chart/ci/values.yaml" \
        --set publicHost=127.0.0.1,service.port=3999 >"$SCRATCH/rendered.yaml"
    mapfile -t arguments < <(sed -n 's/[$](POD_INDEX)/0/; s/^ *- "\?\(--[^"]*\)"\?$/\1/p' "$SCRATCH/rendered.yaml")
    mkdir -p "$root/key" "$root/etc"
    sed -n 's/^  key.pem: //p' "$SCRATCH/rendered.yaml" | base64 --decode >"$root/key/key.pem"
    echo "127.0.0.1 nightjar-peers" >"$root/etc/hosts"
    serve "${arguments[@]}"
    same "$architecture: a pod takes Helm's key" "$(fingerprint_of "$root/key/key.pem")" "$(fingerprint)"
    same "$architecture: it is ready, and has metrics" "200 200" "$(status_of /readyz) $(status_of /metrics)"
    plays quic
    stop_at_once
}

quietly scripts/server-image
buildah manifest inspect localhost/nightjar-server:all |
    holds "one name lists both architectures" '[.manifests[].platform.architecture] == ["amd64", "arm64"]'
for pair in amd64:x86_64 arm64:aarch64; do
    architecture=${pair%:*}
    cpu=${pair#*:}
    unpack
    serves_as_compose_starts_it
    serves_as_the_chart_starts_it
done
