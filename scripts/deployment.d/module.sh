# shellcheck shell=bash
# The OpenTofu module, against moto.

source scripts/deployment.d/moto.sh

applies_with_no_change() {
    quietly module apply -auto-approve
    grep -q '^No changes' "$SCRATCH/said" || fail "$1: $(<"$SCRATCH/said")"
    echo "ok: $1"
}
# state ADDRESS
state() { module show -json | jq --arg address "$1" '.values.root_module.resources[] | select(.address == $address).values'; }

applies_with_no_change "a second apply changes nothing"

policy=$(aws ecr get-lifecycle-policy --repository-name nightjar --query lifecyclePolicyText --output text)
holds "the registry drops untagged images after a day, and keeps ten of any tag" '
    all(.rules[]; .action.type == "expire") and [.rules | sort_by(.rulePriority)[].selection] == [
        {tagStatus: "untagged", countType: "sinceImagePushed", countUnit: "days", countNumber: 1},
        {tagStatus: "any", countType: "imageCountMoreThan", countNumber: 10}]' <<<"$policy"

host=$(aws ec2 describe-instances --query 'Reservations[0].Instances[0]')
holds "the host needs IMDSv2, hides it from containers, and has no SSH key" \
    '.MetadataOptions.HttpTokens == "required" and .MetadataOptions.HttpPutResponseHopLimit == 1 and .KeyName == null' <<<"$host"
aws ec2 describe-volumes | holds "its disk is encrypted" '[.Volumes[].Encrypted] == [true]'
aws ec2 describe-security-groups --group-ids "$(jq -r '.SecurityGroups[0].GroupId' <<<"$host")" |
    holds "only the ports of certbot, nginx and QUIC are open" \
        '[.SecurityGroups[0].IpPermissions[] | "\(.IpProtocol) \(.FromPort)-\(.ToPort)"] | sort == ["tcp 443-443", "tcp 80-80", "udp 443-443"]'
aws iam get-role-policy --role-name "$(state aws_iam_role.host | jq -r .name)" --policy-name host |
    holds "its role can pull from one repository, and push to none" '
        [.PolicyDocument.Statement[] | select(.Effect == "Allow" and .Action != "ecr:GetAuthorizationToken")]
        | all((.Resource | endswith(":repository/nightjar")) and all(.Action[]; test("^ecr:(Batch)?(Get|Check)")))'

newer=$(publish_ami 20260201)
applies_with_no_change "a newer machine image changes nothing"
same "though the module has seen it" "$newer" "$(state data.aws_ami.ubuntu | jq -r .id)"

refused "a URL is refused as the domain" "with no scheme" module plan -var domain=https://example.org
refused "a misspelt variable is refused" "undeclared variable" module plan -var instance_typ=t3.small

quietly module destroy -auto-approve
aws ec2 describe-instances | holds "destroy ends the host" '[.Reservations[].Instances[].State.Name] == ["terminated"]'
