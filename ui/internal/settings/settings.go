// Package settings keeps the window's preferences between runs.
package settings

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/lifegl/lifegl/internal/base/atomicfile"
	"github.com/lifegl/lifegl/internal/device/view"
	"github.com/lifegl/lifegl/patterns"
)

const (
	version    = 4
	mostRecent = 10
)

// Color is a colour that is stored as #rrggbb.
type Color patterns.Color

// MarshalText implements encoding.TextMarshaler.
func (c Color) MarshalText() ([]byte, error) { return []byte(patterns.Color(c).String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (c *Color) UnmarshalText(text []byte) error {
	parsed, err := patterns.ParseColor(string(text))
	*c = Color(parsed)
	return err
}

// Settings is the content of the file. A key that it lacks keeps its default.
type Settings struct {
	Version          int      `json:"version"`
	Cell             Color    `json:"cell_color"`
	Background       Color    `json:"background_color"`
	Grid             bool     `json:"grid"`
	Trails           bool     `json:"trails"`
	IconsHidden      bool     `json:"icons_hidden"`
	Theme            string   `json:"theme"` // empty for the default
	Explain          bool     `json:"explain"`
	MenuHidden       bool     `json:"menu_hidden"`
	Folded           []string `json:"folded"` // the titles of the menu's folded sections
	Density          float64  `json:"density"`
	Speed            int      `json:"speed"` // steps a second; 0 is as fast as possible
	Accelerate       bool     `json:"accelerate"`
	PauseWhenSettled bool     `json:"pause_when_settled"`
	PauseWithoutRed  bool     `json:"pause_without_red"`
	Recent           []string `json:"recent"` // newest first
	// StateColors take the place of those that rules give their states. A key is a family, or one table.
	StateColors map[string]map[uint8]Color `json:"state_colors"`
}

// Defaults returns the settings of a first run.
func Defaults() Settings {
	return Settings{
		Version:    version,
		Cell:       Color(view.DefaultStyle.Cell),
		Background: Color(view.DefaultStyle.Background),
		Grid:       true,
		Explain:    true,
		Density:    0.35,
		Speed:      30,
	}
}

// Path is the file in the user's config folder, or empty if there is no such folder.
func Path() string {
	folder, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(folder, "lifegl", "settings.json")
}

// Load always returns usable settings. The error says why they are the defaults.
func Load(path string) (Settings, error) {
	s := Defaults()
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return s, nil
	}
	if err == nil {
		err = json.Unmarshal(data, &s)
	}
	if err == nil && (s.Density < 0 || s.Density > 1 || s.Speed < 0) {
		err = errors.New("the density or the speed is out of range")
	}
	if err != nil {
		return Defaults(), fmt.Errorf("using the default settings, because %s is damaged: %w", path, err)
	}
	s.Version = version
	s.Recent = s.Recent[:min(len(s.Recent), mostRecent)]
	return s, nil
}

// Save writes the file by rename. It does nothing if path is empty.
func (s Settings) Save(path string) error {
	if path == "" {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return atomicfile.Write(path, func(out io.Writer) error {
		encoder := json.NewEncoder(out)
		encoder.SetIndent("", "  ")
		return encoder.Encode(s)
	})
}

// NoteRecent puts a file first among the recent ones.
func (s *Settings) NoteRecent(path string) {
	others := slices.DeleteFunc(slices.Clone(s.Recent), func(old string) bool { return old == path })
	s.Recent = append([]string{path}, others[:min(len(others), mostRecent-1)]...)
}
