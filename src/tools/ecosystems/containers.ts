// Docker, Kubernetes and their like.
import { command, type Ecosystem } from "../ecosystem.ts";
import {
  CHANGE_MACHINE,
  CHANGE_SERVICE,
  CREDENTIALS,
  DELETE,
  DEPLOY,
  DROP_DATA,
  PUBLISH,
  STOP_PROCESS,
  WEAKEN_PERMISSIONS,
} from "../harms.ts";
import { does, goal, PACK, reads } from "../intents.ts";

export const containers: Ecosystem = {
  roles: {
    toolchain: "helm",
    projectTool: "docker docker-compose podman nerdctl",
    service: "kubectl oc helm helmfile argocd flux nomad",
    lint: "hadolint",
    wellKnown: "docker kubectl",
    guessedCommands: "docker",
  },
  groups: {
    docker: "compose container image volume network system buildx builder context stack",
    podman: "compose container image volume network system machine",
    kubectl: "rollout config set auth",
    helm: "repo dependency",
  },
  risks: [
    [
      DROP_DATA,
      command("docker|podman|docker-compose", "down -v|--volumes"),
      command("docker|podman", "volume rm|prune"),
    ],
    [
      DELETE,
      command("helm", "uninstall"),
      command("docker|podman", "system prune"),
      /^(?:docker|podman) (?:container )?(?:rm|prune) /,
    ],
    [PUBLISH, command("docker|podman|docker-compose|buildah|helm|oras", "push|--push")],
    [
      DEPLOY,
      command("kubectl|oc", "apply|create|replace|patch|edit|scale|drain|cordon|restart|undo|image"),
      command("helm|helmfile", "install|upgrade|rollback|apply|sync"),
      command("argocd", "up|sync"),
    ],
    [STOP_PROCESS, command("docker|podman|docker-compose", "stop|kill|restart|down|pause")],
    [CHANGE_MACHINE, /^(?:docker|podman) (?:\w+ )?(?:rmi|rm|prune)(?: |$)/],
    [
      CHANGE_SERVICE,
      /^(?:docker|podman) (?:(?:-H|--host|--context|context use)[ =]|(?:service|stack|swarm|node) (?!ls|ps|logs|inspect))/,
    ],
    [WEAKEN_PERMISSIONS, command("docker|podman", String.raw`--privileged|--cap-add|\S*docker\.sock\S*|/:\S+`)],
    [CREDENTIALS, command("kubectl|oc", String.raw`get|describe secrets?(?:/\S+)?`)],
  ],
  harmless: [/^(?:helm (?:template|dep\w*|package)|kubectl kustomize)(?: |$)/],
  failures: { refusal: [/^Cannot connect to the Docker daemon|^Error (?:response )?from (?:daemon|server)/] },
  spellings: [[/^(docker|podman)-compose\b/, "$1 compose"]],
  intents: [
    [/^helm (?:upgrade|install)/, goal("Roll out the chart", 0.7, "Deploy with Helm")],
    [/^kubectl (?:apply|set image|rollout restart)/, goal("Roll out the change", 0.7, "Deploy to Kubernetes")],
    [/^(?:docker|podman) push/, goal("Push the image", 0.7, "Build and push an image")],
    [/^helm package/, PACK],
    [/^kubectl describe/, reads("Read its state and events", 0.2, "inspect the cluster")],
    [/^kubectl get/, reads("List the resources", 0.2, "inspect the cluster")],
    [/^kubectl rollout status/, reads("Wait for the rollout", 0.4)],
    [/^(?:docker|podman) compose up/, does("Start the services", 0.5)],
    [/^(?:docker|podman) compose down/, does("Stop the services", 0.4)],
    [/^(?:docker|podman)(?: compose| buildx)? build/, does("Build the image", 0.4)],
  ],
  optionBlanks: [
    [/^(?:kubectl|helm) /, /^-n$/, "namespace"],
    [/^(?:docker|podman) /, /^-t$/, "image"],
  ],
  operandBlanks: [
    [/^(?:docker|podman) compose/, ["service"]],
    [/^(?:docker|podman) (?:push|pull|tag|run)/, ["image"]],
    [/^(?:docker|podman) /, ["container"]],
    [/^kubectl (?:logs|exec)/, ["pod"]],
    [/^kubectl /, ["resource", "pod"]],
    [/^helm /, ["release", "chart"]],
  ],
};
