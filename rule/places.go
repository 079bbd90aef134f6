package rule

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifegl/lifegl/internal/base/ruletable"
)

// Place is somewhere that rule tables may lie, such as a folder or an archive.
type Place struct {
	Name  string // for messages
	Files fs.FS
}

// Folder returns a folder as a Place.
func Folder(path string) Place { return Place{Name: path, Files: os.DirFS(filepath.Clean(path))} }

// Tables are the first places in which a rule table is looked for. After them come lifegl/rules in the user's
// config folder, the user's rules of Golly, and those of an installed Golly.
type Tables []Place

func usualPlaces() (places Tables) {
	add := func(base string, rest ...string) {
		if base != "" {
			places = append(places, Folder(filepath.Join(append([]string{base}, rest...)...)))
		}
	}
	config, _ := os.UserConfigDir() // either is empty if there is none
	home, _ := os.UserHomeDir()
	add(config, "lifegl", "rules")
	add(home, ".golly", "Rules")
	installed := []string{"/usr/share/golly/Rules", "/usr/local/share/golly/Rules"}
	for _, base := range []string{config, "/Applications", os.Getenv("ProgramFiles")} {
		if base != "" {
			found, _ := filepath.Glob(filepath.Join(base, "[Gg]olly*", "Rules")) // it fails only on a bad pattern
			installed = append(installed, found...)
		}
	}
	for _, folder := range installed {
		if _, err := os.Stat(folder); err == nil {
			add(folder)
		}
	}
	return places
}

// Override is Rule.Override, but it looks for a name that lifegl does not know as NAME.rule, NAME.table or NAME.tree.
func (t Tables) Override(r Rule, text string, keepWorld bool) (Rule, error) {
	return r.override(text, keepWorld, func(body field) (Rule, *Error) {
		known, err := parseBody(body)
		if err == nil || !tableName.MatchString(body.asTyped()) {
			return known, err
		}
		return slices.Concat(t, usualPlaces()).find(body, err)
	})
}

// find returns the error that Parse gave, with the places, if there is no such table.
func (t Tables) find(name field, unknown *Error) (Rule, *Error) {
	stem := strings.ReplaceAll(name.asTyped(), "/", "_")
	var tried []string
	for _, place := range t {
		for _, file := range []string{stem + ".rule", stem + ".table", stem + ".tree"} {
			r, err := t.load(place, file, name.asTyped())
			if err == nil {
				return r, nil
			}
			if !errors.Is(err, fs.ErrNotExist) {
				return r, name.malformed("cannot be read from %s: %v", filepath.Join(place.Name, file), err)
			}
		}
		if !slices.Contains(tried, place.Name) {
			tried = append(tried, place.Name)
		}
	}
	if unknown.unknownName {
		unknown.reason += fmt.Sprintf("; there is no %s.rule in %s", stem, strings.Join(tried, ", or in "))
	}
	return Rule{}, unknown
}

// load reads a file, and looks in all the places for the one that it shares with related rules.
func (t Tables) load(place Place, file, name string) (Rule, error) {
	text, err := readTable(place.Files, file)
	if err != nil {
		return Rule{}, err
	}
	var shared string
	if hyphen := strings.LastIndexByte(file, '-'); hyphen > 0 {
		for i := 0; i < len(t) && shared == ""; i++ {
			shared, _ = readTable(t[i].Files, file[:hyphen]+"-shared.rule") // the rule runs without it
		}
	}
	if name == "" && ruletable.Name(ruletable.Clean(text)) == "" {
		name = strings.TrimSuffix(file, filepath.Ext(file))
	}
	return parseTable(name, text, shared)
}

func readTable(files fs.FS, name string) (string, error) {
	// Opening a pipe would wait for ever.
	if info, err := fs.Stat(files, name); err != nil || !info.Mode().IsRegular() {
		return "", fs.ErrNotExist
	}
	file, err := files.Open(name)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }() // it was only read
	text, err := io.ReadAll(io.LimitReader(file, ruletable.MostBytes+1))
	return string(text), err
}

// LoadTable reads a .rule, .table or .tree file. The rule has the name on its @RULE line, or else the file's.
func LoadTable(path string) (Rule, error) {
	folder := Folder(filepath.Dir(path))
	r, err := append(Tables{folder}, usualPlaces()...).load(folder, filepath.Base(path), "")
	if err != nil {
		return r, fmt.Errorf("%s: %w", path, err)
	}
	return r, nil
}
