package patterns

// This file carries a rule table in comment lines. Golly 3.3 refuses a macrocell file with other text after
// its nodes, and a table after RLE does not count if lifegl knows its name.

import (
	"bufio"
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/lifegl/lifegl/patterns/internal/lines"
	"github.com/lifegl/lifegl/patterns/internal/posted"
	"github.com/lifegl/lifegl/patterns/internal/syntax"
	"github.com/lifegl/lifegl/rule"
)

// The lines are extras of version 2, so that a release that cannot read them says so.
const (
	tableExtra = "2 table="
	tableLine  = "#C " + extrasPrefix + tableExtra
)

// writeTableLines writes nothing unless the rule is a table that is not built in.
func writeTableLines(out *bufio.Writer, r rule.Rule) {
	if text := r.TableText(); text != "" {
		writePacked(out, tableLine, func(packed *bufio.Writer) { _, _ = packed.WriteString(text) })
	}
}

// canFollowRLE reports whether the rule's table would be found again, and whole, after the ! of RLE.
func canFollowRLE(r rule.Rule) bool {
	if _, err := rule.Parse(r.Body()); err == nil || newReader(ReadOptions{}).readableBody(r.Body()) != r.Body() {
		return false
	}
	in := lines.NewScanner(strings.NewReader(r.TableText()))
	tables := posted.NewFinder(in, new(posted.Prose)).Tables()
	return !in.Next() && len(tables.All) == 1 && tables.All[0].Text == r.TableText()
}

func (r *reader) readTableLine(encoded string) error {
	e := &r.notes.extras
	e.table = append(e.table, encoded...)
	if len(e.table) > syntax.MostTableBytes {
		return errLongTable
	}
	return nil
}

var errLongTable = errors.New("the rule table is longer than 64 MiB")

// carriedRule returns the table in the comment lines, unless the file has since been given another rule.
func (r *reader) carriedRule() (_ rule.Rule, found bool, _ error) {
	if r.notes.extras.table == nil {
		return rule.Rule{}, false, nil
	}
	text, err := unpackTable(r.notes.extras.table)
	if err != nil {
		const format = "the rule table's lines are damaged: %w; " +
			"delete the lines that start with %q to look for it elsewhere"
		return rule.Rule{}, false, fmt.Errorf(format, err, tableLine)
	}
	table, err := rule.ParseTable("", text)
	return table, err == nil && table.Body() == r.ruleBody, err
}

func unpackTable(encoded []byte) (string, error) {
	unpacked, err := zlib.NewReader(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(encoded)))
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(io.LimitReader(unpacked, syntax.MostTableBytes+1))
	if len(text) > syntax.MostTableBytes {
		return "", errLongTable
	}
	return string(text), err
}
