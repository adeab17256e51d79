# shellcheck shell=bash
# The deploy script. buildah, the registry, nginx's check and the host's scripts are real: see stand-in for the rest.

source scripts/deployment.d/moto.sh
repository=$(module output -json deployment | jq -r .repository)
registry=${repository%%/*}

# The host's files go into a copy of /etc.
cp -a /etc "$SCRATCH/etc"
mount --bind "$SCRATCH/etc" /etc
mount -t tmpfs none /var/log/nginx
rm -rf /etc/nightjar /etc/letsencrypt /etc/nginx/sites-enabled/*

echo "127.0.0.1 $registry" >>/etc/hosts
export SSL_CERT_FILE=$SCRATCH/registry.crt
quietly openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=registry -addext "subjectAltName=DNS:$registry" \
    -keyout "$SCRATCH/registry.key" -out "$SSL_CERT_FILE"
cat >"$SCRATCH/registry.yaml" <<END
version: 0.1
storage: { inmemory: {} }
http: { addr: "127.0.0.1:443", tls: { certificate: $SSL_CERT_FILE, key: $SCRATCH/registry.key } }
END
docker-registry serve "$SCRATCH/registry.yaml" &>"$SCRATCH/registry.log" &
eventually curl --fail --cacert "$SSL_CERT_FILE" "https://$registry/v2/"

mkdir "$SCRATCH/bin" "$SCRATCH/faults"
for name in apt-get aws certbot cloud-init docker systemctl; do
    ln -s "$PWD/scripts/deployment.d/stand-in" "$SCRATCH/bin/$name"
done
PATH=$SCRATCH/bin:$PATH

# A history of its own, in which the checkout's files count as changes only when they are not excluded.
export GIT_DIR=$SCRATCH/git GIT_WORK_TREE=$PWD
git init --quiet
# commit MESSAGE: prints the tag of its image.
commit() { git -c user.name=test -c user.email=test@example.org commit --quiet --allow-empty -m "$1" && git rev-parse --short=12 HEAD; }
deploy() { : >"$SCRATCH/calls" && "$DEPLOY/aws/deploy" "$@"; }
running() { cat "$SCRATCH/running"; }
calls() { grep -c -- "$1" "$SCRATCH/calls" || true; }
# moto's list of images knows nothing of the registry's.
list_in_moto() {
    quietly aws ecr put-image --repository-name nightjar --image-tag "$1" --image-manifest \
        "{\"schemaVersion\": 2, \"mediaType\": \"application/vnd.oci.image.manifest.v1+json\", \"layers\": [], \"tag\": \"$1\"}"
}

first=$(commit first)
refused "changes that are not committed are refused" "commit your changes" deploy
echo '*' >"$GIT_DIR/info/exclude"
refused "a tag that the registry lacks is refused" "has no image missing" deploy missing

touch "$SCRATCH/faults/certificate"
refused "with no certificate, the deploy says what to check" "A record" deploy
rm "$SCRATCH/faults/certificate"
list_in_moto "$first"

quietly deploy
same "the first deploy starts the commit's image" "$first" "$(running)"
same "and gives the invite" 1 "$(grep -c 'wss://games.example.net#00112233445566778899aabbccddeeff$' "$SCRATCH/said")"
same "nginx has the site under the domain" 1 "$(grep -c 'server_name games.example.net;' /etc/nginx/sites-enabled/nightjar)"
buildah inspect --type image "$repository:$first" | holds "the image is for the host's architecture" '.Docker.architecture == "arm64"'

second=$(commit second)
quietly deploy
same "a second deploy starts its image, and asks for no certificate" "$second 0" "$(running) $(calls ^certbot)"

broken=$(commit broken)
touch "$SCRATCH/faults/health-$broken"
refused "an image that is not healthy fails the deploy" "the old one is running again" deploy
same "and the one before it runs" "$second" "$(running)"

list_in_moto lost
refused "an image that cannot be pulled fails the deploy" "lost was not deployed" deploy lost
same "before the server is disturbed" 0 "$(calls ' up ')"

refused "two deploys do not run at once" "Another deploy" flock /etc/nightjar/lock "$DEPLOY/aws/deploy" "$first"

quietly deploy "$first"
same "an old tag is deployed with no push" "$first 0" "$(running) $(calls get-login-password)"
