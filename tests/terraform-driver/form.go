// What Coder reads from a template's HCL by itself: variables, and the form for given values and groups.

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/tryfunc"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	ctyconvert "github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
	ctyjson "github.com/zclconf/go-cty/cty/json"
)

type variable struct {
	Name        string `json:"name"`
	Type        string `json:"type"`
	Description string `json:"description"`
	Default     string `json:"default"`
	Required    bool   `json:"required"`
	Sensitive   bool   `json:"sensitive"`
}

func parseHCL(text []byte) (*hclsyntax.Body, error) {
	file, problems := hclsyntax.ParseConfig(text, "template.tf", hcl.InitialPos)
	if problems.HasErrors() {
		return nil, problems
	}
	return file.Body.(*hclsyntax.Body), nil
}

func parseVariables(dir string) (variables []variable, err error) {
	files, _ := filepath.Glob(filepath.Join(dir, "*.tf"))
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		body, err := parseHCL(text)
		if err != nil {
			return nil, err
		}
		found, err := variablesOf(body)
		if err != nil {
			return nil, err
		}
		variables = append(variables, found...)
	}
	return variables, nil
}

func variablesOf(body *hclsyntax.Body) (variables []variable, err error) {
	for _, block := range body.Blocks {
		if block.Type != "variable" {
			continue
		}
		v, kind, fallback := variable{Name: block.Labels[0], Required: true}, cty.DynamicPseudoType, cty.NullVal(cty.String)
		for name, attribute := range block.Body.Attributes {
			value, problems := attribute.Expr.Value(nil)
			switch name {
			case "type":
				kind, problems = typeexpr.TypeConstraint(attribute.Expr)
				v.Type = typeexpr.TypeString(kind)
			case "description":
				v.Description = value.AsString()
			case "sensitive":
				v.Sensitive = value.True()
			case "default":
				fallback = value
			}
			if problems.HasErrors() {
				return nil, problems
			}
		}
		if _, err := ctyconvert.Convert(fallback, kind); err != nil && !fallback.IsNull() {
			return nil, fmt.Errorf("the default of variable %q: %w", v.Name, err)
		}
		if v.Required = fallback.IsNull(); !v.Required && fallback.Type() == cty.String {
			v.Default = fallback.AsString()
		} else if !v.Required {
			text, _ := ctyjson.Marshal(fallback, fallback.Type())
			v.Default = string(text)
		}
		variables = append(variables, v)
	}
	return variables, nil
}

// resolveVariables gives every declared variable a value, and drops the values of any other.
func resolveVariables(declared []variable, given pairs) (pairs, error) {
	values := pairs{}
	for _, v := range declared {
		value, ok := given[v.Name]
		if !ok {
			value = v.Default
		}
		if v.Required && value == "" {
			return nil, fmt.Errorf("the template variable %q needs a value", v.Name)
		}
		values[v.Name] = value
	}
	return values, nil
}

type formRequest struct {
	Text   string
	Values map[string]string
	Groups []string
}

// form holds the evaluated data blocks by type. Nested blocks are arrays, as in `show -json`.
type form struct {
	Error     string           `json:"error,omitempty"`
	Variables []variable       `json:"variables"`
	Data      map[string][]any `json:"data"`
}

// renderForms takes many requests, so that a property test needs few processes.
func renderForms(input io.Reader) (forms []form, err error) {
	var requests []formRequest
	if err := json.NewDecoder(input).Decode(&requests); err != nil {
		return nil, err
	}
	for _, request := range requests {
		f, err := renderForm(request)
		if err != nil {
			f.Error = err.Error()
		}
		forms = append(forms, f)
	}
	return forms, nil
}

var functions = map[string]function.Function{
	"contains": stdlib.ContainsFunc, "jsondecode": stdlib.JSONDecodeFunc, "try": tryfunc.TryFunc,
}

// renderForm evaluates blocks in whatever order their references allow.
func renderForm(request formRequest) (f form, err error) {
	body, err := parseHCL([]byte(request.Text))
	if err != nil {
		return f, err
	}
	if f.Variables, err = variablesOf(body); err != nil {
		return f, err
	}
	groups := []cty.Value{cty.StringVal("Everyone")}
	for _, group := range request.Groups {
		groups = append(groups, cty.StringVal(group))
	}
	known := map[string]map[string]cty.Value{}
	shown := map[*hclsyntax.Block]map[string]any{}
	var waiting []*hclsyntax.Block
	for _, block := range body.Blocks {
		if block.Type == "data" {
			waiting = append(waiting, block)
			known[block.Labels[0]] = map[string]cty.Value{}
		}
	}
	for len(waiting) > 0 {
		var blocked []*hclsyntax.Block
		for _, block := range waiting {
			if !ready(block, known) {
				blocked = append(blocked, block)
				continue
			}
			kind, name := block.Labels[0], block.Labels[1]
			if _, repeated := known[kind][name]; repeated || !hclsyntax.ValidIdentifier(name) {
				return f, fmt.Errorf("the block name %q is malformed or repeated", name)
			}
			values, err := evaluate(block.Body, contextOf(known))
			if err != nil {
				return f, err
			}
			exported := cty.ObjectVal(map[string]cty.Value{"groups": cty.ListVal(groups)})
			if kind == "coder_parameter" {
				value, given := request.Values[values["name"].(string)]
				if !given {
					value, _ = values["default"].(string)
				}
				exported = cty.ObjectVal(map[string]cty.Value{"value": cty.StringVal(value)})
			}
			count, counted := values["count"]
			delete(values, "count")
			switch {
			case counted && count == 0.0:
				exported, values = cty.EmptyTupleVal, nil
			case counted:
				exported = cty.TupleVal([]cty.Value{exported})
			}
			known[kind][name], shown[block] = exported, values
		}
		if len(blocked) == len(waiting) {
			return f, errors.New("some blocks refer to each other, or to a block that does not exist")
		}
		waiting = blocked
	}
	f.Data = map[string][]any{}
	for _, block := range body.Blocks {
		if shown[block] != nil {
			f.Data[block.Labels[0]] = append(f.Data[block.Labels[0]], shown[block])
		}
	}
	return f, nil
}

func ready(block *hclsyntax.Block, known map[string]map[string]cty.Value) bool {
	all := true
	_ = hclsyntax.VisitAll(block.Body, func(node hclsyntax.Node) hcl.Diagnostics {
		if reference, ok := node.(*hclsyntax.ScopeTraversalExpr); ok && reference.Traversal.RootName() == "data" {
			_, done := known[reference.Traversal[1].(hcl.TraverseAttr).Name][reference.Traversal[2].(hcl.TraverseAttr).Name]
			all = all && done
		}
		return nil
	})
	return all
}

func contextOf(known map[string]map[string]cty.Value) *hcl.EvalContext {
	data := map[string]cty.Value{}
	for kind, blocks := range known {
		data[kind] = cty.ObjectVal(blocks)
	}
	return &hcl.EvalContext{Variables: map[string]cty.Value{"data": cty.ObjectVal(data)}, Functions: functions}
}

func evaluate(body *hclsyntax.Body, context *hcl.EvalContext) (map[string]any, error) {
	values := map[string]any{}
	for name, attribute := range body.Attributes {
		value, problems := attribute.Expr.Value(context)
		if problems.HasErrors() {
			return nil, problems
		}
		var plain any
		text, err := ctyjson.Marshal(value, value.Type())
		if err = errors.Join(err, json.Unmarshal(text, &plain)); err != nil {
			return nil, err
		}
		values[name] = plain
	}
	for _, block := range body.Blocks {
		inner, err := evaluate(block.Body, context)
		if err != nil {
			return nil, err
		}
		name, instances := block.Type, []any{inner}
		if block.Type == "dynamic" {
			name, instances = block.Labels[0], nil
			for range inner["for_each"].([]any) {
				instances = append(instances, inner["content"].([]any)...)
			}
		}
		existing, _ := values[name].([]any)
		values[name] = append(existing, instances...)
	}
	return values, nil
}
