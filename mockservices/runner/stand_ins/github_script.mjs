// Calls a workflow's script with the names that actions/github-script gives it.
import { createRequire } from "node:module";
import * as core from "@actions/core";
import * as exec from "@actions/exec";
import { context, getOctokit } from "@actions/github";
import * as glob from "@actions/glob";
import * as io from "@actions/io";

function fail(error) {
  console.error(error);
  core.setFailed(`Unhandled error: ${error}`);
}

async function retrying(request, options) {
  const exempt = core.getInput("retry-exempt-status-codes").split(",").map(Number);
  for (let tries = 1; ; tries++) {
    try {
      return await request(options);
    } catch (error) {
      if (tries > Number(core.getInput("retries")) || !(error.status >= 400) || exempt.includes(error.status)) throw error;
      await new Promise((resolve) => setTimeout(resolve, tries ** 2 * 1000));
    }
  }
}

process.on("unhandledRejection", fail);
try {
  const github = getOctokit(core.getInput("github-token"), { userAgent: core.getInput("user-agent") });
  github.hook.wrap("request", retrying);
  const require = createRequire(`${process.cwd()}/`);
  const names = { github, octokit: github, getOctokit, context, core, exec, glob, io, require };
  const AsyncFunction = (async () => {}).constructor;
  // In a block of its own, the script may declare any of these names again.
  const script = new AsyncFunction(...Object.keys(names), `{${core.getInput("script")}\n}`);
  const result = await script(...Object.values(names));
  core.setOutput("result", core.getInput("result-encoding") === "json" ? JSON.stringify(result) : String(result));
} catch (error) {
  fail(error);
}
