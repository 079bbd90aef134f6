package session

import "github.com/lifegl/lifegl/patterns"

// Label is what a world is called. Each fresh start has its own, so Undo brings the old one back.
type Label struct {
	Name string // as in the Name field
	// OpenedAs is Name before the user typed another.
	OpenedAs string
	// Notes holds the name, author and comments that came with the pattern.
	Notes patterns.Pattern
}

// Label returns the current label, which the caller may change.
func (s *Session) Label() *Label {
	if last := s.lastEdit(); last != nil {
		return last.label
	}
	return &s.opened
}

// successor keeps only a typed name: the old pattern's credit must not pass to a new one.
func (l *Label) successor() *Label {
	if l.Name == l.OpenedAs {
		return &Label{}
	}
	return &Label{Name: l.Name}
}
