package patterns

import (
	"archive/zip"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/lifegl/lifegl/patterns/internal/syntax"
)

// archiveTables is the rule tables of a ZIP archive by the names of their files, whichever folders those are in.
type archiveTables map[string][]*zip.File

func entryPath(file *zip.File) string { return strings.ReplaceAll(file.Name, `\`, "/") }

func tablesOf(archive *zip.Reader) archiveTables {
	tables := archiveTables{}
	for _, file := range archive.File {
		if name := path.Base(entryPath(file)); tableFile.MatchString(name) {
			tables[name] = append(tables[name], file)
		}
	}
	return tables
}

// near returns the tables as one folder. Of two with one name, that beside the given entry counts, or else the first.
func (t archiveTables) near(entry string) fs.FS { return archiveFolder{t, path.Dir(entry)} }

type archiveFolder struct {
	tables    archiveTables
	preferred string
}

// Stat spares a table that is only looked for from being unpacked.
func (a archiveFolder) Stat(name string) (fs.FileInfo, error) {
	if a.tables[name] == nil {
		return nil, fs.ErrNotExist
	}
	return a.tables[name][0].FileInfo(), nil
}

func (a archiveFolder) Open(name string) (fs.File, error) {
	files := a.tables[name]
	if files == nil {
		return nil, fs.ErrNotExist
	}
	beside := slices.IndexFunc(files, func(file *zip.File) bool { return path.Dir(entryPath(file)) == a.preferred })
	text, err := unpackEntry(files[max(beside, 0)])
	if err != nil {
		return nil, err
	}
	return fstest.MapFS{name: {Data: text}}.Open(name)
}

func unpackEntry(file *zip.File) ([]byte, error) {
	if file.UncompressedSize64 > syntax.MostTableBytes { // the library holds an entry to its stated size
		return nil, errLongTable
	}
	entry, err := openEntry(file)
	if err != nil {
		return nil, err
	}
	defer func() { _ = entry.Close() }() // it was only read
	text, err := io.ReadAll(entry)
	if err != nil {
		return nil, packingError("ZIP", err)
	}
	return text, nil
}
