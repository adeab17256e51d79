# shellcheck shell=bash
# Sourced before each part of scripts/deployment, inside its namespaces.

ip link set lo up
# Sockets of the machine's own services, such as Docker's, are out of reach too.
mount -t tmpfs none /run

export DEPLOY=$PWD/games/server/deploy
export BUILDAH_ISOLATION=chroot CONTAINERS_STORAGE_CONF=$SCRATCH/storage.conf
printf '[storage]\ndriver = "vfs"\ngraphroot = "%s/images"\nrunroot = "/run/images"\n' "$SCRATCH" >"$CONTAINERS_STORAGE_CONF"

fail() { echo "FAILED: $*" >&2 && exit 1; }

# same WHAT EXPECTED FOUND
same() {
    [[ $2 == "$3" ]] || fail "$1: expected '$2', found '$3'"
    echo "ok: $1"
}

# holds WHAT FILTER: jq's filter is true of the JSON on standard input.
holds() {
    local json
    json=$(cat)
    [[ $(jq "$2" <<<"$json") == true ]] || fail "$1: $2 is not true of $json"
    echo "ok: $1"
}

# quietly COMMAND...: shows its output only if it fails. That is left in $SCRATCH/said.
quietly() { "$@" &>"$SCRATCH/said" || fail "$*: $(<"$SCRATCH/said")"; }

# refused WHAT REASON COMMAND...: the command fails, and gives that reason.
refused() {
    if "${@:3}" &>"$SCRATCH/said"; then fail "$1: it was accepted"; fi
    grep -qF -- "$2" "$SCRATCH/said" || fail "$1: expected '$2' in: $(<"$SCRATCH/said")"
    echo "ok: $1"
}

# eventually COMMAND...
eventually() {
    for _ in {1..240}; do
        if "$@" &>/dev/null; then return; fi
        sleep 0.5
    done
    tail -n 20 "$SCRATCH"/*.log >&2
    fail "waited two minutes for: $*"
}
