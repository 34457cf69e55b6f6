// Clouds, hosted services, stores of secrets, and infrastructure as code.
import { command, type Ecosystem } from "../ecosystem.ts";
import { CREDENTIALS, DELETE, DELETE_FILES, DEPLOY } from "../harms.ts";
import { does, goal, reads } from "../intents.ts";

const CLOUDS = "aws|gcloud|gsutil|az|doctl|fly|flyctl|heroku|hcloud|oci|bq";

export const clouds: Ecosystem = {
  roles: {
    service: `aws gcloud gsutil bq az oci hcloud fly heroku vercel netlify firebase railway wrangler supabase stripe twilio
      shopify sentry consul vault terraform tofu terragrunt pulumi cdk sam serverless sls sst eb kamal ansible rclone`,
    toolchain: "terraform tofu",
    lint: "tflint ansible-lint",
    loader: "doppler op infisical aws-vault chamber railway sops",
    twoLevels: "aws az gcloud doctl stripe supabase",
  },
  groups: { terraform: "state workspace", wrangler: "d1 kv r2 pages secret" },
  risks: [
    [DELETE_FILES, command("rclone", "sync|purge")],
    [
      DELETE,
      command(CLOUDS, String.raw`rm|rb|(?:\S+[:-])?(?:delete|destroy|terminate|purge)\S*|--delete`),
      command("terraform|tofu", "state rm|push"),
      command("pulumi", "down"),
    ],
    [
      DEPLOY,
      command("terraform|tofu|terragrunt|pulumi", "apply|up|import"),
      command("ansible-playbook"),
      command("vercel|netlify", "--prod|promote|rollback"),
      /^vercel$/,
      command("railway", "up|sync"),
      command(
        CLOUDS,
        String.raw`deploy|restart|scale|(?:\S+:)?(?:create|update|put|set|modify|reboot|stop|rollback)(?:-\S+)?`,
      ),
    ],
    [
      CREDENTIALS,
      command("aws", "configure|get-secret-value|get-login-password|get-session-token|--with-decryption"),
      /^(?:op (?:read|item)|vault (?:kv|read|write))\b/,
    ],
  ],
  harmless: [
    /^(?:(?:terraform|tofu|terragrunt) (?:init|fmt)|cdk synth|(?:sam|vercel|netlify) build)(?: |$)/,
    /^(?:wrangler (?:types|dev)|supabase gen)(?: |$)/,
  ],
  intents: [
    [/^(?:terraform|tofu|terragrunt) apply|^pulumi up/, goal("Apply the changes", 0.6, "Apply infrastructure changes")],
    [/^ansible-playbook/, goal("Run the playbook", 0.7, "Run an Ansible playbook")],
    [/^(?:terraform|tofu|terragrunt) init/, does("Initialise", 0.1)],
    [/^(?:terraform|tofu|terragrunt) plan/, reads("Plan the changes", 0.3, "plan")],
  ],
};
