import "@purlin/langhost/cmd/dynamic-provider";
