package ruletable

import (
	"errors"
	"fmt"
	"image"
	"strconv"
	"strings"

	"github.com/lifegl/lifegl/internal/base/automaton"
)

// The cells around a cell, and the cell itself.
var (
	north, south, west, east = image.Pt(0, -1), image.Pt(0, 1), image.Pt(-1, 0), image.Pt(1, 0)
	northWest, northEast     = image.Pt(-1, -1), image.Pt(1, -1)
	southWest, southEast     = image.Pt(-1, 1), image.Pt(1, 1)
	centre                   = image.Point{}
)

var treeInputs = map[int][]image.Point{
	4: {north, west, east, south, centre},
	8: {northWest, northEast, southWest, southEast, north, west, east, south, centre},
}

type treeReader struct {
	automaton.Tree
	promised int   // nodes
	depths   []int // by node
}

func readTree(s section) (*automaton.Tree, error) {
	var r treeReader
	last := s.line
	for number, line := range s.lines() {
		if err := r.readLine(line); err != nil {
			return nil, errorAt(number, err)
		}
		last = number
	}
	switch nodes := len(r.depths); {
	case nodes == 0:
		return nil, errorAt(max(last, 1), errors.New("the tree has no nodes"))
	case nodes != r.promised:
		return nil, errorAt(last, fmt.Errorf("the tree has %d nodes, and num_nodes says %d", nodes, r.promised))
	case r.depths[nodes-1] != len(r.Inputs):
		return nil, errorAt(last, fmt.Errorf("the last node must be the root, of depth %d", len(r.Inputs)))
	}
	r.Root = uint32(len(r.Entries) - r.States)
	return &r.Tree, nil
}

func (r *treeReader) readLine(line string) (err error) {
	key, value, isSetting := strings.Cut(line, "=")
	if !isSetting {
		return r.readNode(strings.Fields(line))
	}
	if len(r.depths) > 0 {
		return errors.New("the settings must come before the nodes")
	}
	n, _ := strconv.Atoi(strings.TrimSpace(value)) // 0 is allowed for none of them
	switch strings.TrimSpace(key) {
	case "num_states":
		r.States, err = statesIn(value)
	case "num_neighbors":
		r.Inputs = treeInputs[n]
		if r.Inputs == nil {
			err = errors.New("num_neighbors must be 4 or 8")
		}
	case "num_nodes":
		r.promised = n
	default:
		err = fmt.Errorf("%q is not num_states, num_neighbors or num_nodes", excerpt(key))
	}
	return err
}

func statesIn(text string) (int, error) {
	n, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil || n < 2 || n > 256 {
		return 0, fmt.Errorf("%q is not a number of states from 2 to 256", excerpt(strings.TrimSpace(text)))
	}
	return n, nil
}

func (r *treeReader) readNode(words []string) error {
	if r.States == 0 || r.Inputs == nil {
		return errors.New("num_states, num_neighbors and num_nodes must come before the nodes")
	}
	if len(words) != 1+r.States {
		return fmt.Errorf("a node has its depth and %d entries, and this has %d numbers", r.States, len(words))
	}
	depth, _ := strconv.Atoi(words[0])
	if depth < 1 || depth > len(r.Inputs) {
		return fmt.Errorf("%q is not a depth from 1 to %d", excerpt(words[0]), len(r.Inputs))
	}
	for _, word := range words[1:] {
		n, err := strconv.Atoi(word)
		switch {
		case depth == 1 && (err != nil || n < 0 || n >= r.States):
			return fmt.Errorf("%q is not a state from 0 to %d", excerpt(word), r.States-1)
		case depth == 1:
			r.Entries = append(r.Entries, uint32(n))
		case err != nil || n < 0 || n >= len(r.depths) || r.depths[n] != depth-1:
			return fmt.Errorf("%q is not an earlier node of depth %d", excerpt(word), depth-1)
		default:
			r.Entries = append(r.Entries, uint32(n*r.States))
		}
	}
	r.depths = append(r.depths, depth)
	return nil
}
