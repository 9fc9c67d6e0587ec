import "@purlin/langhost/cmd/run";
