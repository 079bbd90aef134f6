package main

import (
	"fmt"
	"slices"
	"strings"
)

// function collects the instructions of a kernel. Its vectors get their registers
// only once all their uses are known.
type function struct {
	name       string
	parameters []string // each a name and a type of at most 8 bytes
	code       []instruction
	scalars    int
}

// instruction is a line of assembly. In its text, {0}, {1} and so on stand for
// the register numbers of the inputs, and then of the outputs.
type instruction struct {
	text            string
	inputs, outputs []*vector
	// overwriting replaces text where the output must take an input's register:
	// entry i is the form that overwrites input i.
	overwriting []string
}

// vector is a value that lives in a vector register.
type vector struct {
	born, lastUse int // indices into the code
	register      int
}

// scalar is the name of a general register.
type scalar string

// The registers above these belong to the linker, to Darwin (R18) or to Go (R27 and up).
const usableScalars = 16

func newFunction(name, parameters string) *function {
	return &function{name: name, parameters: strings.Split(parameters, ", ")}
}

func (f *function) declaration() string {
	return fmt.Sprintf("func %s(%s)", f.name, strings.Join(f.parameters, ", "))
}

func (f *function) assembly() string {
	text := fmt.Sprintf("// %s\nTEXT ·%s(SB), NOSPLIT, $0-%d\n", f.declaration(), f.name, 8*len(f.parameters))
	for _, line := range allocate(f.code) {
		if !strings.HasSuffix(line, ":") {
			text += "\t"
		}
		text += line + "\n"
	}
	return text + "\tRET\n"
}

func (f *function) add(next instruction) {
	for _, v := range next.outputs {
		v.born = len(f.code)
	}
	for _, v := range slices.Concat(next.inputs, next.outputs) {
		v.lastUse = len(f.code)
	}
	f.code = append(f.code, next)
}

// emit adds an instruction that yields no new vector.
func (f *function) emit(text string, inputs ...*vector) {
	f.add(instruction{text: text, inputs: inputs})
}

// compute adds an instruction that yields one.
func (f *function) compute(text string, inputs ...*vector) *vector {
	result := new(vector)
	f.add(instruction{text: text, inputs: inputs, outputs: []*vector{result}})
	return result
}

// computeOver is compute for instructions that overwrite an input.
func (f *function) computeOver(forms []string, inputs ...*vector) *vector {
	result := new(vector)
	f.add(instruction{overwriting: forms, inputs: inputs, outputs: []*vector{result}})
	return result
}

// loop runs body while a count, less step each time, stays above 0, and at least once.
func (f *function) loop(label string, count scalar, step int, body func()) {
	start := len(f.code)
	f.emit(label + ":")
	body()
	f.emit(fmt.Sprintf("SUBS $%d, %s", step, count))
	f.emit("BGT " + label)
	// What was made before the loop is needed again in its next round.
	for _, in := range f.code[start:] {
		for _, v := range in.inputs {
			if v.born < start {
				v.lastUse = len(f.code) - 1
			}
		}
	}
}

func (f *function) newScalar() scalar {
	if f.scalars == usableScalars {
		panic(f.name + " needs too many general registers")
	}
	f.scalars++
	return scalar(fmt.Sprint("R", f.scalars-1))
}

func (f *function) param(name string) scalar {
	for i, parameter := range f.parameters {
		if kind, found := strings.CutPrefix(parameter, name+" "); found {
			move, r := "MOVD", f.newScalar()
			if kind == "uint32" {
				move = "MOVWU"
			}
			f.emit(fmt.Sprintf("%s %s+%d(FP), %s", move, name, 8*i, r))
			return r
		}
	}
	panic(f.name + " has no parameter " + name)
}

// offsetBy returns base plus or minus bytes, as operation is ADD or SUB.
func (f *function) offsetBy(base scalar, operation string, bytes scalar) scalar {
	r := f.newScalar()
	f.emit(fmt.Sprintf("%s %s, %s, %s", operation, bytes, base, r))
	return r
}

func (f *function) advance(bytes int, pointers ...scalar) {
	operation := "ADD"
	if bytes < 0 {
		operation, bytes = "SUB", -bytes
	}
	for _, pointer := range pointers {
		f.emit(fmt.Sprintf("%s $%d, %s", operation, bytes, pointer))
	}
}
