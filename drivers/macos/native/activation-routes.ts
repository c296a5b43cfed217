/** Activation can be refused silently, and it is uncertain which route works where. They are tried in this order. */
export const activationRoutes = ['NSRunningApplication', 'AXFrontmost', 'SetFrontProcess'] as const;

export type ActivationRoute = (typeof activationRoutes)[number];
