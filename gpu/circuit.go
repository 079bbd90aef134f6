//go:build cgo

package gpu

import (
	"fmt"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/lifegl/lifegl/internal/device/logic"
)

var glslOperators = [...]string{logic.And: "&", logic.AndNot: "& ~", logic.Or: "|", logic.Xor: "^"}

// circuits keeps what printCircuit gave, which every batch needs. lru.New refuses only a size of 0.
var circuits, _ = lru.New[logic.Rule, string](2 * mostPrograms)

// circuitDefines returns what circuit.glsl needs for a rule whose states take so many planes.
// That file has a circuit of its own for Life.
func circuitDefines(r logic.Rule, planes int) string {
	text, known := circuits.Get(r)
	if !known && r != logic.Life {
		text = printCircuit(r, planes)
		circuits.Add(r, text)
	}
	return text
}

var lineNames = [3]string{"above", "middle", "below"}

// printCircuit writes the body of nextState in circuit.glsl, with a variable for each gate.
func printCircuit(r logic.Rule, planes int) string {
	b := logic.NewBuilder()
	inputs := []string{"0u"} // what each of the first gates stands for. Gate 0 is the constant.
	input := func(expression string) logic.Signal {
		inputs = append(inputs, expression)
		return b.Input(len(inputs))
	}
	var lines [3]logic.Line
	for i, line := range lineNames {
		lines[i] = logic.Line{Cell: input(line + ".cell"), A: input(line + ".a"), B: input(line + ".b")}
	}
	state := make([]logic.Signal, planes)
	for p := range state {
		state[p] = input(fmt.Sprintf("state.planes[%d]", p))
	}
	odd := input("odd")
	if r.HasWalls() {
		var walls [9]logic.Signal
		for i := range walls {
			walls[i] = input(fmt.Sprintf("%s.walls[%d]", lineNames[i/3], i%3))
		}
		state = append(state, r.NearWall(b, walls))
	}
	next := r.Next(b, lines, state, odd)

	var body strings.Builder
	for _, i := range b.Order(next...) {
		if g := b.Gates[i]; g.Op < logic.And {
			fmt.Fprintf(&body, " uint g%d = %s;", i, inputs[i])
		} else {
			fmt.Fprintf(&body, " uint g%d = g%d %s g%d;", i, g.A, glslOperators[g.Op], g.B)
		}
	}
	for p, signal := range next {
		not := strings.Repeat("~", oneIf(signal.Inverted()))
		fmt.Fprintf(&body, " state.planes[%d] = %sg%d;", p, not, signal.Gate())
	}
	return defineFlag("SUMMED", r.Summed) + defineFlag("HISTORY", r.HasWalls()) +
		"#define CIRCUIT" + body.String() + "\n"
}
