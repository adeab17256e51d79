# shellcheck shell=bash
# Starts moto, and applies a copy of the module to it.

export AWS_ENDPOINT_URL=http://127.0.0.1:5000 AWS_EC2_METADATA_DISABLED=true
export AWS_ACCESS_KEY_ID=test AWS_SECRET_ACCESS_KEY=test AWS_REGION=eu-west-1 AWS_DEFAULT_REGION=eu-west-1
export TF_VAR_domain=games.example.net TF_VAR_ami_owner=self TF_CLI_ARGS=-no-color TOFU_FOLDER=$SCRATCH/module

module() { tofu -chdir="$TOFU_FOLDER" "$@"; }

# publish_ami DATE: prints its id.
publish_ami() {
    aws ec2 register-image --name "ubuntu/images/hvm-ssd-gp3/ubuntu-noble-24.04-arm64-server-$1" \
        --architecture arm64 --root-device-name /dev/sda1 --query ImageId --output text
}

MOTO_IAM_LOAD_MANAGED_POLICIES=true moto_server --host 127.0.0.1 --port 5000 &>"$SCRATCH/moto.log" &
eventually curl --fail "$AWS_ENDPOINT_URL/moto-api/"
publish_ami 20260101 >/dev/null

mkdir "$TOFU_FOLDER"
cp "$DEPLOY"/aws/*.tf "$TOFU_FOLDER"
quietly module init -plugin-dir "$TOOLS/providers"
quietly module apply -auto-approve
