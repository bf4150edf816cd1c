# Jobs to extend, for previewing and deploying stacks that live on a pulumi-state-server.
# example.gitlab-ci.yml shows them in use. The job's image needs `pulumi` and `pulumi-state-server`.
#
#   PULUMI_BACKEND_URL  the server's --url
#   STACK               the stack's name, within the organization of this GitLab project
#   STACK_DIR           the folder of the Pulumi project (default: the root)

.pulumi:
  id_tokens:
    PULUMI_ACCESS_TOKEN:
      aud: $PULUMI_BACKEND_URL
  # An ID token lives as long as the job's timeout.
  timeout: 1h
  variables:
    PULUMI_SKIP_UPDATE_CHECK: "true"
  before_script:
    # A credentials file of its own: before 3.130, a token that an earlier job stored wins over this job's.
    - PULUMI_CREDENTIALS_PATH="$(mktemp -d)" && export PULUMI_CREDENTIALS_PATH
    - FULL_STACK="gl-$CI_PROJECT_ID/${STACK:?set STACK}"
    - cd "$CI_PROJECT_DIR/${STACK_DIR:-.}"

.pulumi-preview:
  extends: .pulumi
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  interruptible: true
  # Previews take no lock and need no order.
  needs: []
  script:
    - pulumi preview --non-interactive --json --stack "$FULL_STACK" >preview.json || { cat preview.json; exit 1; }
    - cat preview.json
    - pulumi-state-server report preview.json >"$CI_PROJECT_DIR/pulumi-report.json"
  artifacts:
    reports:
      terraform: pulumi-report.json

.pulumi-up:
  extends: .pulumi
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  interruptible: false
  # Pipelines queue for a stack here, where they would otherwise fail on its lock.
  resource_group: pulumi/$STACK_DIR/$STACK
  script:
    - pulumi stack select --non-interactive --create --stack "$FULL_STACK"
    - pulumi up --non-interactive --yes --skip-preview --stack "$FULL_STACK"
