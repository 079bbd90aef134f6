package patterns

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/lifegl/lifegl/patterns/internal/lines"
	"github.com/lifegl/lifegl/patterns/internal/syntax"
)

// ReadOptions adjust reading. The zero value takes a file as it is.
type ReadOptions struct {
	// Rule replaces the file's rule. A suffix alone, such as ":T64,64", replaces
	// only its world. It may name a rule table, or its file, as in OverrideRule.
	Rule string
	// RuleFolders, if set, are searched for a rule table after the pattern's own text, archive and folder,
	// and before the usual folders.
	RuleFolders *[]string
	// History keeps the marks and walls of a pattern under a rule such as LifeHistory, as naming such a
	// rule in Rule does. Otherwise, and always with Color, its live cells are read under the two-state rule.
	History bool
	// Color, if set, turns colour inheritance on. Cells that bring no colour take this one.
	Color *Color
	// MaxMemory is the budget in bytes for the cells, which also bounds unpacked gzip
	// and ZIP data. 0 means half the RAM.
	MaxMemory int64
	// Seed, if set, replaces the file's, and lays a built-in random field or thins a picture.
	Seed *uint64
	// Pick is the number, from 1, of the pattern to take from a text or an archive with several.
	Pick int
	// Trees lets a macrocell file stay a Tree, if its rule and world suit the hash engine.
	Trees bool
	// Picture says how a picture's pixels become cells.
	Picture PictureOptions
}

// File is a pattern, with what reading it found out.
type File struct {
	*Pattern
	// Format is rle, cells, dblife, life105, life106, macrocell, mcell, apgcode, npy, builtin, or that of a
	// picture: png, jpeg, webp, bmp or gif.
	Format   string
	Warnings []string
	// MayBeCut is set if one of the warnings is that the end of the file may be missing.
	MayBeCut bool
	// Photo is set for a picture that PictureOptions.PhotoSide has made ready to play.
	Photo bool
	// Seeded is set for a built-in random field or a thinned picture, to which another seed gives other cells.
	Seeded bool
	// Field is the soup that a built-in random field was laid from, and nil for any other pattern.
	Field *Soup
	// RuleAssumed is set if neither the input nor the options name a rule, so that it is Life.
	RuleAssumed bool
	// Frame is the box that an RLE header claims, which may have margins. It is empty for other formats.
	Frame Rect
	// Choices is set when no pattern was picked, and more follow the end of a whole pattern
	// file. They are as in SeveralError, and this is the first.
	Choices []string
}

// Load reads the file at source or, if there is none, the built-in pattern or
// the apgcode of that name, or the soup of a census, such as soup:public0. Unlike
// Read, it also looks for a rule table in the file's folder.
func Load(source string, options ReadOptions) (*File, error) {
	file, err := os.Open(source)
	if err == nil {
		defer func() { _ = file.Close() }() // it was only read
		if info, statErr := file.Stat(); statErr != nil || !info.IsDir() {
			r, err := searchInput(file, filepath.Dir(source), options)
			return r.result(source, err)
		}
		err = errors.New("it is a folder")
	}
	if entry, ok := findEntry(source); ok {
		return entry.Load(options)
	}
	if name, ok := strings.CutPrefix(source, soupPrefix); ok {
		return loadSearchSoup(name, options)
	}
	if syntax.ApgcodeStart.MatchString(source) || catagolueAddress.MatchString(source) {
		return Read(strings.NewReader(source), lines.Excerpt(source), options)
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = withSuggestion(err, source)
	}
	return nil, fmt.Errorf("%s: %w", source, err)
}

// Read reads a pattern in any supported format, told by its content. It may stand
// among other text, or in an archive. Errors start with the name and the line. Those
// about a rule that lifegl does not run match errors.ErrUnsupported, and an input with
// several patterns gives a *SeveralError.
func Read(in io.Reader, name string, options ReadOptions) (*File, error) {
	r, err := searchInput(in, "", options)
	return r.result(name, err)
}

// result returns the file that r has built, or else the error after the name of its source.
func (r *reader) result(name string, err error) (*File, error) {
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return &r.File, nil
}
