// `pitwall serve --package` generates site.js.

/** The page's HTML. */
export const page: string;
/** Where each of its files is, by the path that its manifest gives. */
export const addresses: Record<string, string>;
