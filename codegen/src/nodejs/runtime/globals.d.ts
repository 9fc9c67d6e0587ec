// The files of this folder are joined into the utilities.js of each generated package, which defines these.

export declare const pulumi: import("./sdk.js").Sdk;
export declare const settings: import("./definitions.js").PackageSettings;
export declare function loadShapes(): Record<string, readonly import("./definitions.js").FieldRules[]>;
