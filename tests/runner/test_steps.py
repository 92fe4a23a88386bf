"""Steps: their conditions, variables, shells, commands and logs."""

import re

from tests.support.sandbox import needs_bubblewrap

pytestmark = needs_bubblewrap


def test_a_log_has_the_form_of_githubs(shop):
    ci = shop("""
        - run: |
            echo one
            printf 'two\\r\\nno newline' >&2
            exit 3
          env: {COLOUR: red}
    """)
    job = ci.run()
    assert job.conclusion == "failure"
    log = re.sub(r"shell: \S*/", "shell: ", job.log)
    assert "##[group]Run echo one\n\x1b[36;1mecho one\x1b[0m\n" in log
    assert "shell: bash -e {0}\nenv:\n  COLOUR: red\n##[endgroup]\none\ntwo\nno newline\n" in log
    assert "##[error]Process completed with exit code 3.\n" in log
    assert ci.steps() == [("Set up job", "success"), ("Run echo one", "failure"), ("Complete job", "success")]


def test_conditions_follow_failures_and_continue_on_error(shop):
    ci = shop("""
        - {name: allowed, id: a, run: exit 1, continue-on-error: true}
        - {name: "${{ steps.a.outcome }} ${{ steps.a.conclusion }}", run: "true"}
        - {name: too early, if: failure(), run: "true"}
        - {name: broken, run: exit 1, continue-on-error: "${{ 1 == 2 }}"}
        - {name: plain, run: "true"}
        - {name: cleans, if: "failure() && job.status == 'failure'", run: "true"}
        - {name: bad expression, if: "always() && fromJSON('{')", run: "true"}
    """)
    assert ci.run().conclusion == "failure"
    assert ci.steps()[1:-1] == [
        ("allowed", "success"), ("failure success", "success"), ("too early", "skipped"), ("broken", "failure"),
        ("plain", "skipped"), ("cleans", "success"), ("bad expression", "failure"),
    ]  # fmt: skip


def test_files_carry_outputs_variables_and_paths_to_later_steps_and_jobs(shop):
    jobs = """
        first:
          env: {B: job, C: job}
          outputs: {text: "${{ steps.make.outputs.text }}"}
          steps:
            - id: make
              run: |
                printf 'text<<END\\na=1\\nb\\nEND\\n' >> $GITHUB_OUTPUT
                printf 'D=file\\nGITHUB_SHA=forged\\n' >> $GITHUB_ENV
                mkdir ~/tools; echo 'echo tool' > ~/tools/mine; chmod +x ~/tools/mine; echo ~/tools >> $GITHUB_PATH
                echo '# Done' >> $GITHUB_STEP_SUMMARY
            - run: echo $A $B $C $D ${{ env.D }} $(mine) $GITHUB_SHA
              env: {C: step}
        second:
          needs: first
          steps:
            - run: |
                echo "$TEXT" | tr '\\n' /; echo
                echo $CI $GITHUB_ACTIONS $GITHUB_REPOSITORY $GITHUB_REF_NAME $GITHUB_JOB $RUNNER_OS $GITHUB_WORKSPACE
                grep -c '"ref": "refs/heads/main"' $GITHUB_EVENT_PATH
                env | grep -c 'ghs_\\|^MOCKSERVICES' || true
              env: {TEXT: "${{ needs.first.outputs.text }}"}
    """
    ci = shop(jobs, top={"env": {"A": "workflow", "B": "workflow"}})
    assert "\na=1/b/\ntrue true dana/shop main second Linux /home/runner/work/shop/shop\n1\n0\n" in "\n".join(
        ci.passes()
    )
    first = ci.last.jobs[0]
    assert f"workflow job step file file tool {ci.last.head_sha}" in first.log.splitlines()
    assert ci.api.get(f"/repos/dana/shop/check-runs/{first.id}")["output"]["summary"] == "# Done\n"


def test_shells_and_working_directories(shop):
    ci = shop("""
        test:
          defaults: {run: {working-directory: /tmp}}
          steps:
            - {name: no pipefail, run: "false | true; echo in $PWD"}
            - {name: pipefail, run: "false | true", shell: bash}
            - {name: python, if: always(), run: "import os; print(os.getcwd())", shell: python, working-directory: ..}
            - {name: own, if: always(), run: "olleh", shell: "rev {0}"}
            - {name: no folder, if: always(), run: "true", working-directory: missing}
            - {name: bad output, if: always(), run: "echo nonsense >> $GITHUB_OUTPUT"}
    """)
    assert {"in /tmp", "/home/runner/work/shop", "hello"} <= set(ci.run().log.splitlines())
    assert [name for name, result in ci.steps() if result == "failure"] == ["pipefail", "no folder", "bad output"]


def test_a_server_lives_on_for_later_steps_and_a_slow_step_times_out(shop):
    ci = shop("""
        - run: |
            echo served > page
            python3 -m http.server --bind 127.0.0.1 8123 &
            until curl -s http://127.0.0.1:8123/page > /dev/null; do sleep 0.05; done
        - {name: slow, run: sleep 600, timeout-minutes: 0.002, continue-on-error: true}
        - run: curl -s http://127.0.0.1:8123/page
    """)
    assert {"served", "##[error]The action 'slow' has timed out."} <= set(ci.passes())


def test_no_time_limit_a_long_line_like_a_command_and_the_jobs_id(shop):
    ci = shop("""
        - {run: sleep 0.1, timeout-minutes: 0}
        - run: printf '::a%200000s\\n' b
        - run: echo ${{ job.check_run_id }} ${{ job.status }}
    """)
    log = ci.passes()
    assert f"{ci.last.jobs[0].id} success" in log


def test_workflow_commands(shop):
    ci = shop("""
        - run: |
            echo '::group::Details'; echo '::debug::quiet'; echo '::endgroup::'
            echo '::warning file=cart.py,line=3,col=2,title=A%2C B::two%0Alines'
            echo '::stop-commands::word'; echo '::error::only text'; echo '::word::'
            echo '::notice::heard again'
    """)
    log = "\n".join(ci.passes())
    assert "\n##[group]Details\n##[endgroup]\n##[warning]two\nlines\n::error::only text\n##[notice]heard again" in log
    found = ci.api.get(f"/repos/dana/shop/check-runs/{ci.last.jobs[0].id}/annotations")
    keys = ("annotation_level", "path", "start_line", "start_column", "title", "message")
    assert [[each[key] for key in keys] for each in found[:1]] == [["warning", "cart.py", 3, 2, "A, B", "two\nlines"]]
    assert [each["message"] for each in found[1:]] == ["heard again"]


def test_secrets_and_the_token_are_masked_wherever_a_job_can_write(shop):
    jobs = """
        test:
          outputs: {leak: "${{ secrets.KEY }}"}
          steps:
            - name: Use ${{ secrets.KEY }}
              env: {KEY: "${{ secrets.KEY }}", TOKEN: "${{ github.token }}"}
              run: |
                echo "is $KEY $TOKEN $(printf $KEY | base64)"; echo "::error title=$KEY::$KEY"
                echo $KEY >> $GITHUB_STEP_SUMMARY
                echo "::add-mask::$((6 * 7))00"; echo "made $((6 * 7))00"
    """
    ci = shop(jobs, secrets={"KEY": "opensesame", "LONG": "x" * 3000})
    assert {"is *** *** ***", "made ***", "##[warning]Skip output 'leak' since it may contain secret."} <= {
        *ci.passes()
    }
    check = f"/repos/dana/shop/check-runs/{ci.last.jobs[0].id}"
    shown = repr([ci.last.jobs[0].log, ci.steps(), ci.api.get(check), ci.api.get(f"{check}/annotations")])
    assert "opensesame" not in shown
    assert "ghs_" not in shown
