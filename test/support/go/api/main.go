// Prints every exported name below a folder with its type, one on a line.
package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// Import aliases are each generator's own choice.
var qualifier = regexp.MustCompile(`\w+\.`)

type source struct {
	folder  string
	imports map[string]string
}

func (s source) spell(expression ast.Expr) string {
	text := types.ExprString(expression)
	if text == "any" {
		return "interface{}"
	}
	return qualifier.ReplaceAllStringFunc(text, func(alias string) string {
		return s.imports[strings.TrimSuffix(alias, ".")] + "."
	})
}

func (s source) list(fields *ast.FieldList) string {
	var spelled []string
	if fields != nil {
		for _, field := range fields.List {
			for range max(len(field.Names), 1) {
				spelled = append(spelled, s.spell(field.Type))
			}
		}
	}
	return "(" + strings.Join(spelled, ", ") + ")"
}

func (s source) print(words ...string) {
	fmt.Println(s.folder, strings.Join(words, " "))
}

func (s source) members(owner string, fields *ast.FieldList) {
	for _, field := range fields.List {
		signature, isMethod := field.Type.(*ast.FuncType)
		switch {
		case len(field.Names) == 0:
			s.print(owner, "embeds", s.spell(field.Type))
		case isMethod:
			s.print(owner+"."+field.Names[0].Name, s.list(signature.Params), s.list(signature.Results))
		case field.Tag != nil:
			s.print(owner+"."+field.Names[0].Name, s.spell(field.Type), field.Tag.Value)
		default:
			s.print(owner+"."+field.Names[0].Name, s.spell(field.Type))
		}
	}
}

func (s source) declaration(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.FuncDecl:
		receiver := strings.Trim(s.list(node.Recv), "()")
		if node.Name.IsExported() && (receiver == "" || ast.IsExported(strings.TrimPrefix(receiver, "*"))) {
			s.print("func", receiver, node.Name.Name, s.list(node.Type.Params), s.list(node.Type.Results))
		}
	case *ast.ValueSpec:
		if node.Names[0].IsExported() {
			s.print("value", node.Names[0].Name, s.spell(node.Values[0]))
		}
	case *ast.TypeSpec:
		if !node.Name.IsExported() {
			return false
		}
		switch definition := node.Type.(type) {
		case *ast.StructType:
			s.print("struct", node.Name.Name)
			s.members(node.Name.Name, definition.Fields)
		case *ast.InterfaceType:
			s.members(node.Name.Name, definition.Methods)
		default:
			s.print("type", node.Name.Name, s.spell(definition))
		}
	default:
		return true
	}
	return false
}

func printFile(root, path string) error {
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	folder, _ := filepath.Rel(root, filepath.Dir(path))
	s := source{folder: folder + ":" + file.Name.Name, imports: map[string]string{}}
	for _, spec := range file.Imports {
		imported, _ := strconv.Unquote(spec.Path.Value)
		alias := strings.ReplaceAll(filepath.Base(imported), "-", "")
		if spec.Name != nil {
			alias = spec.Name.Name
		}
		s.imports[alias] = imported
	}
	ast.Inspect(file, s.declaration)
	return nil
}

func main() {
	root := os.Args[1]
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == "internal":
			return filepath.SkipDir
		case strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go"):
			return printFile(root, path)
		}
		return nil
	})
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
