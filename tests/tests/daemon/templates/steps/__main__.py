"""Three resources, made in turn. Each records its life in NAME.log, and its create waits while NAME.hold exists."""

import pulumi
import pulumi_compute as compute

earlier: list[pulumi.Resource] = []
for name in ["first", "second", "third"]:
    wait = f"touch {name}.began; while [ -e {name}.hold ]; do sleep 0.05; done; [ ! -e {name}.fail ]"
    step = compute.Command(
        name,
        create=f'cd "$SANDBOX" || exit; {wait} && echo made >> {name}.log',
        delete=f'echo gone >> "$SANDBOX/{name}.log"',
        opts=pulumi.ResourceOptions(depends_on=earlier),
    )
    earlier = [step]
