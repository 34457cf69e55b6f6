import type { Inspection } from "../../sharing/import/inspection.ts";

export function noticesOf({ loadTime, hostKeys, files, cautions, missing }: Inspection): string[] {
  return [
    ...loadTime.map((command) => `Runs while it loads: ${command}`),
    ...cautions.map((caution) => `Caution: ${caution}`),
    ...Object.entries(hostKeys).map(([key, value]) => `Sets ${key}: ${value}`),
    ...(files.length > 0 ? [`Comes with: ${files.join(", ")}`] : []),
    ...(missing.length > 0 ? [`Missing: ${missing.join(", ")}`] : []),
  ];
}
