// Runs inside OpenCode. The file that `install` puts there calls `connect` in OpenCode 1, and `setup` in OpenCode 2.
export { connect } from "./plugin/version-1.ts";
export { setup } from "./plugin/version-2.ts";
