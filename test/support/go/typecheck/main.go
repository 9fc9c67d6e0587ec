// Type-checks every package below a folder of the current module, and compares each file with what gofmt writes.
// It reads the runtime's types once, where the compiler takes seconds for each package.
//
//	typecheck FOLDER IMPORT_PATH
package main

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/format"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
)

const runtime = "github.com/pulumi/pulumi/sdk/v3/go/pulumi"

type checker struct {
	positions *token.FileSet
	compiled  types.Importer
	sources   map[string][]*ast.File
	checked   map[string]*types.Package
}

func (c *checker) Import(importPath string) (*types.Package, error) {
	files, isOurs := c.sources[importPath]
	if !isOurs {
		return c.compiled.Import(importPath)
	}
	if known, isEntered := c.checked[importPath]; isEntered {
		if known == nil {
			return nil, fmt.Errorf("import cycle")
		}
		return known, nil
	}
	c.checked[importPath] = nil
	config := types.Config{Importer: c, Error: func(err error) { fmt.Println(err) }}
	c.checked[importPath], _ = config.Check(importPath, c.positions, files, nil)
	return c.checked[importPath], nil
}

func (c *checker) add(file, importPath string) error {
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	parsed, err := parser.ParseFile(c.positions, file, text, parser.SkipObjectResolution)
	if err != nil {
		fmt.Println(err)
		return nil
	}
	if formatted, _ := format.Source(text); !bytes.Equal(formatted, text) {
		fmt.Println(file + ": gofmt would change it")
	}
	c.sources[importPath] = append(c.sources[importPath], parsed)
	return nil
}

func compiledPackages(positions *token.FileSet) types.Importer {
	list := exec.Command("go", "list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}", runtime+"/config", runtime+"/internals")
	list.Stderr = os.Stderr
	listed, err := list.Output()
	if err != nil {
		log.Fatal(err)
	}
	exports := map[string]string{}
	for line := range strings.Lines(string(listed)) {
		importPath, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		exports[importPath] = file
	}
	return importer.ForCompiler(positions, "gc", func(importPath string) (io.ReadCloser, error) {
		return os.Open(exports[importPath])
	})
}

func main() {
	root, base := os.Args[1], os.Args[2]
	positions := token.NewFileSet()
	c := &checker{positions, compiledPackages(positions), map[string][]*ast.File{}, map[string]*types.Package{}}
	err := fs.WalkDir(os.DirFS(root), ".", func(file string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(file, ".go") {
			return err
		}
		return c.add(filepath.Join(root, file), path.Join(base, path.Dir(file)))
	})
	if err != nil {
		log.Fatal(err)
	}
	for importPath := range c.sources {
		c.Import(importPath)
	}
	fmt.Println(len(c.sources), "packages")
}
