package ruletable

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/lifegl/lifegl/internal/base/automaton"
)

// States describes the states of a file's rule. As in Golly, a line that makes no sense is passed over, and
// states without a colour go from red to yellow.
func States(text string, count int) []automaton.State {
	states := make([]automaton.State, count)
	for i := range states {
		states[i] = automaton.State{Name: fmt.Sprint("state ", i), Alive: i > 0}
	}
	states[0].Name = "empty"
	if count > 2 {
		paintGradient(states, []int{255, 0, 0, 255, 255, 0})
	}
	colors, _ := find(text, "COLORS")
	for _, line := range colors.lines() {
		switch numbers := leadingBytes(line); {
		case len(numbers) >= 6:
			paintGradient(states, numbers)
		case len(numbers) >= 4 && numbers[0] < count:
			states[numbers[0]].Color = uint32(numbers[1]<<16 | numbers[2]<<8 | numbers[3])
			states[numbers[0]].HasColor = true
		}
	}
	names, _ := find(text, "NAMES")
	for _, line := range names.lines() {
		words := strings.Fields(strings.ToValidUTF8(line, "?"))
		if numbers := leadingBytes(words[0]); len(numbers) == 1 && numbers[0] < count && len(words) > 1 {
			states[numbers[0]].Name = fmt.Sprintf("%.60s", strings.Map(printable, strings.Join(words[1:], " ")))
		}
	}
	return states
}

func printable(r rune) rune {
	if !strconv.IsPrint(r) {
		return '?'
	}
	return r
}

// leadingBytes returns the numbers from 0 to 255 with which a line begins.
func leadingBytes(line string) (numbers []int) {
	for word := range strings.FieldsSeq(strings.ReplaceAll(line, ",", " ")) {
		n, err := strconv.ParseUint(word, 10, 8)
		if err != nil {
			break
		}
		numbers = append(numbers, int(n))
	}
	return numbers
}

// paintGradient takes the red, green and blue of state 1, and then those of the last.
func paintGradient(states []automaton.State, ends []int) {
	steps := max(len(states)-2, 1)
	for i := range len(states) - 1 {
		var color uint32
		for channel := range 3 {
			color = color<<8 | uint32((ends[channel]*(steps-i)+ends[channel+3]*i)/steps)
		}
		states[i+1].Color, states[i+1].HasColor = color, true
	}
}
