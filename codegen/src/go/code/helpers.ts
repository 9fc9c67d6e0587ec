// The package of helpers that every other one imports. Hand-written overlays call some by Pulumi's names.
import type { PackageModel } from "@purlin/schema";
import { parameterizationOf } from "../../analysis/version.js";
import type { GoFile } from "../file.js";
import { stringLiteral } from "../identifiers.js";

const VALUES = `// Pointer returns the address of a copy.
func Pointer[T any](value T) *T {
	return &value
}

// OnlyValue returns the single value that a function's result holds.
func OnlyValue[T any](result map[string]T) (only T) {
	for _, value := range result {
		only = value
	}
	return only
}

// IsZero reports whether the value is nil or the zero of its type.
func IsZero(value interface{}) bool {
	return value == nil || reflect.ValueOf(value).IsZero()
}`;

const ENVIRONMENT = `type envParser func(text string) interface{}

func orNil[T any](value T, err error) interface{} {
	if err != nil {
		return nil
	}
	return value
}

func ParseEnvBool(text string) interface{} {
	return orNil(strconv.ParseBool(text))
}

func ParseEnvInt(text string) interface{} {
	value, err := strconv.ParseInt(text, 0, 0)
	return orNil(int(value), err)
}

func ParseEnvFloat(text string) interface{} {
	return orNil(strconv.ParseFloat(text, 64))
}

func ParseEnvStrings(text string) interface{} {
	return strings.Split(text, ";")
}

func ParseEnvStringArray(text string) interface{} {
	return pulumi.ToStringArray(strings.Split(text, ";"))
}

// GetEnvOrDefault reads the first of the variables that is set. With no parser, it is text.
func GetEnvOrDefault(fallback interface{}, parser envParser, variables ...string) interface{} {
	for _, variable := range variables {
		text, isSet := os.LookupEnv(variable)
		switch {
		case isSet && parser == nil:
			return text
		case isSet:
			return parser(text)
		}
	}
	return fallback
}`;

const OPTIONS = `// PkgVersion returns SdkVersion, or 1.0.0 if that is not set. It never fails.
func PkgVersion() (semver.Version, error) {
	if SdkVersion.Equals(semver.Version{}) {
		return semver.Version{Major: 1}, nil
	}
	return SdkVersion, nil
}

// The caller's options come last, so that they win.
func withPlugin[Option any](opts []Option) []Option {
	var all []Option
	if pluginDownloadURL != "" {
		all = append(all, pulumi.PluginDownloadURL(pluginDownloadURL).(Option))
	}
	if !SdkVersion.Equals(semver.Version{}) {
		all = append(all, pulumi.Version(SdkVersion.String()).(Option))
	}
	return append(all, opts...)
}

// PkgResourceDefaultOpts adds the plugin's version and server to the options.
func PkgResourceDefaultOpts(opts []pulumi.ResourceOption) []pulumi.ResourceOption {
	return withPlugin(opts)
}

// PkgInvokeDefaultOpts adds the plugin's version and server to the options.
func PkgInvokeDefaultOpts(opts []pulumi.InvokeOption) []pulumi.InvokeOption {
	return withPlugin(opts)
}`;

const CALLS = `// Invoke calls a function and waits for its result.
func Invoke(ctx *pulumi.Context, token string, args, result any, opts []pulumi.InvokeOption) error {
	ref, err := PkgGetPackageRef(ctx)
	if err != nil {
		return err
	}
	return ctx.InvokePackage(token, args, result, ref, PkgInvokeDefaultOpts(opts)...)
}

// InvokeOutput calls a function once its arguments are known.
func InvokeOutput(ctx *pulumi.Context, token string, args any, output pulumi.Output, opts []pulumi.InvokeOption) pulumi.Output {
	options := pulumi.InvokeOutputOptions{InvokeOptions: PkgInvokeDefaultOpts(opts), PackageRefF: PkgGetPackageRef}
	return ctx.InvokeOutput(token, args, output, options)
}

// Call calls a method of a resource.
func Call(ctx *pulumi.Context, token string, args pulumi.Input, output pulumi.Output, self pulumi.Resource, opts ...pulumi.InvokeOption) (pulumi.Output, error) {
	ref, err := PkgGetPackageRef(ctx)
	if err != nil {
		return nil, err
	}
	return ctx.CallPackage(token, args, output, self, ref, opts...)
}

// CallPlain calls a method and waits. It stores the result, or the field of it that is named.
func CallPlain(ctx *pulumi.Context, token string, args pulumi.Input, output pulumi.Output, self pulumi.Resource, field string, result reflect.Value, failure *error, opts ...pulumi.InvokeOption) {
	pending, err := Call(ctx, token, args, output, self, opts...)
	if err != nil {
		*failure = err
		return
	}
	awaited, err := internals.UnsafeAwaitOutput(ctx.Context(), pending)
	switch {
	case err != nil:
		*failure = err
	case !awaited.Known || awaited.Secret:
		*failure = fmt.Errorf("the method %s must return a plain value, and its provider gave an unknown or a secret", token)
	case field == "":
		result.Elem().Set(reflect.ValueOf(awaited.Value))
	default:
		result.Elem().Set(reflect.ValueOf(awaited.Value).FieldByName(field))
	}
}`;

function packageReference(file: GoFile, model: PackageModel): string[] {
  const parameterization = parameterizationOf(model);
  if (!parameterization) return ['return "", nil'];
  file.use("base64", "pulumirpc");
  const { baseProvider, parameter = "" } = parameterization;
  const [name, version] = [stringLiteral(model.name), stringLiteral(model.version!)];
  const base = `Name: ${stringLiteral(baseProvider.name)}, Version: ${stringLiteral(baseProvider.version.replace(/^v/, ""))}`;
  const field = model.spec.parameterization ? "Parameterization" : "Extension";
  return [
    `return ctx.GetOrRegisterPackageRef(${stringLiteral(`${model.name}:${model.version}`)}, func() (*pulumirpc.RegisterPackageRequest, error) {`,
    `\tparameter, err := base64.StdEncoding.DecodeString(${stringLiteral(parameter)})`,
    `\trequest := &pulumirpc.RegisterPackageRequest{${base}, DownloadUrl: pluginDownloadURL}`,
    `\trequest.${field} = &pulumirpc.Parameterization{Name: ${name}, Version: ${version}, Value: parameter}`,
    "\treturn request, err",
    "})",
  ];
}

/** `version` is the one that the plugin is asked for in. */
export function writeHelpers(file: GoFile, model: PackageModel, version: string | undefined): void {
  file.use("fmt", "internals", "os", "pulumi", "reflect", "semver", "strconv", "strings");
  const value = version ? `semver.MustParse(${stringLiteral(version)})` : "semver.Version{}";
  file.add(
    `var SdkVersion semver.Version = ${value}`,
    "// SdkVersion is the version that resources and functions ask for.\n",
  );
  file.add(`var pluginDownloadURL = ${stringLiteral(model.spec.pluginDownloadURL ?? "")}`);
  const comment =
    "// PkgGetPackageRef returns what the engine knows a parameterized package by. Any other needs none.\n";
  file.func("PkgGetPackageRef(ctx *pulumi.Context) (string, error)", packageReference(file, model), comment);
  for (const code of [OPTIONS, CALLS, VALUES, ENVIRONMENT]) file.add(code);
}
