// Runs the function `program`, which another file declares, under mocks. Prints what it sends, a call on each line.
package main

import (
	"encoding/json"
	"fmt"
	"log"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

type recorder struct{}

func shown(value resource.PropertyValue) (any, bool) {
	switch {
	case value.IsSecret():
		return map[string]any{"secret": value.SecretValue().Element.MapRepl(nil, shown)}, true
	case value.IsOutput() && value.OutputValue().Secret:
		return shown(resource.MakeSecret(value.OutputValue().Element))
	}
	return nil, false
}

func record(fields map[string]any) {
	line, err := json.Marshal(fields)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(line))
}

func (recorder) NewResource(args pulumi.MockResourceArgs) (string, resource.PropertyMap, error) {
	request := args.RegisterRPC
	record(map[string]any{
		"name":             args.Name,
		"token":            args.TypeToken,
		"inputs":           args.Inputs.MapRepl(nil, shown),
		"version":          request.GetVersion() + args.ReadRPC.GetVersion(),
		"server":           request.GetPluginDownloadURL(),
		"remote":           request.GetRemote(),
		"aliases":          request.GetAliases(),
		"secretOutputs":    request.GetAdditionalSecretOutputs(),
		"replaceOnChanges": request.GetReplaceOnChanges(),
	})
	return "id", args.Inputs, nil
}

// A function answers with its arguments.
func (recorder) Call(args pulumi.MockCallArgs) (resource.PropertyMap, error) {
	record(map[string]any{"token": args.Token, "inputs": args.Args.MapRepl(nil, shown)})
	return args.Args, nil
}

func (r recorder) MethodCall(args pulumi.MockCallArgs) (resource.PropertyMap, error) {
	delete(args.Args, "__self__")
	return r.Call(args)
}

func main() {
	if err := pulumi.RunErr(program, pulumi.WithMocks("proj", "dev", recorder{})); err != nil {
		log.Fatal(err)
	}
}
