// Templates: packing a folder as Coder's command line does, and the tags that route its jobs.

package main

import (
	"archive/tar"
	"bytes"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// pack returns a folder as a tar archive without its dot files. A file is taken to be an archive already.
func pack(root string) ([]byte, error) {
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		return os.ReadFile(root)
	}
	var packed bytes.Buffer
	archive := tar.NewWriter(&packed)
	err := filepath.Walk(root, func(path string, info fs.FileInfo, err error) error {
		if err != nil || path == root {
			return err
		}
		if strings.HasPrefix(info.Name(), ".") {
			if info.IsDir() {
				return filepath.SkipDir
			}
			return nil
		}
		target, _ := os.Readlink(path)
		header, err := tar.FileInfoHeader(info, target)
		if err != nil {
			return err
		}
		header.Name, _ = filepath.Rel(root, path)
		if err := archive.WriteHeader(header); err != nil || !info.Mode().IsRegular() {
			return err
		}
		content, err := os.ReadFile(path)
		if err == nil {
			_, err = archive.Write(content)
		}
		return err
	})
	if err == nil {
		err = archive.Close()
	}
	return packed.Bytes(), err
}

// declaredTags reads the constant tags of every coder_workspace_tags block in the archive's top-level .tf files.
func declaredTags(packed []byte) map[string]string {
	tags := map[string]string{}
	archive := tar.NewReader(bytes.NewReader(packed))
	for header, err := archive.Next(); err == nil; header, err = archive.Next() {
		if top, _ := filepath.Match("*.tf", header.Name); !top {
			continue
		}
		text, _ := io.ReadAll(archive)
		file, problems := hclsyntax.ParseConfig(text, header.Name, hcl.InitialPos)
		if problems.HasErrors() {
			continue
		}
		for _, block := range file.Body.(*hclsyntax.Body).Blocks {
			attribute := block.Body.Attributes["tags"]
			if block.Type != "data" || len(block.Labels) != 2 || block.Labels[0] != "coder_workspace_tags" || attribute == nil {
				continue
			}
			if values, _ := attribute.Expr.Value(nil); values.IsKnown() && values.CanIterateElements() {
				for name, value := range values.AsValueMap() {
					if value.IsKnown() && value.Type() == cty.String {
						tags[name] = value.AsString()
					}
				}
			}
		}
	}
	return tags
}

func completeTags(tags map[string]string) map[string]string {
	maps.DeleteFunc(tags, func(_, value string) bool { return value == "" })
	if tags["scope"] == "user" {
		tags["owner"] = userID("alice")
	} else {
		tags["scope"], tags["owner"] = "organization", ""
	}
	return tags
}

// routes reports whether a daemon may take a job. An untagged job goes only to an untagged daemon.
func routes(job, daemon map[string]string) bool {
	if len(job) == 2 && job["scope"] == "organization" {
		return maps.Equal(job, daemon)
	}
	for name, value := range job {
		if daemon[name] != value {
			return false
		}
	}
	return true
}
