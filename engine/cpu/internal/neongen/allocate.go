package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// registerFile says which vector last held each register.
type registerFile [32]*vector

// take gives v the first register whose holder is not used from that index on.
func (r *registerFile) take(v *vector, from int) {
	v.register = slices.IndexFunc(r[:], func(holder *vector) bool { return holder == nil || holder.lastUse < from })
	if v.register < 0 {
		panic("a kernel needs too many vector registers")
	}
	r[v.register] = v
}

// allocate gives each vector a register, and returns the code's lines.
func allocate(code []instruction) (lines []string) {
	var registers registerFile
	for at, in := range code {
		if in.overwriting == nil {
			for _, v := range in.outputs {
				registers.take(v, at+1)
			}
			lines = append(lines, in.spell(in.text))
			continue
		}
		result := in.outputs[0]
		form := slices.IndexFunc(in.inputs[:len(in.overwriting)], func(v *vector) bool { return v.lastUse == at })
		if form >= 0 {
			result.register = in.inputs[form].register
			registers[result.register] = result
		} else {
			// All that could be overwritten is still needed, so work on a copy.
			form = 0
			registers.take(result, at)
			lines = append(lines, fmt.Sprintf("VMOV V%d.B16, V%d.B16", in.inputs[0].register, result.register))
		}
		lines = append(lines, in.spell(in.overwriting[form]))
	}
	return lines
}

func (in instruction) spell(text string) string {
	for i, v := range slices.Concat(in.inputs, in.outputs) {
		text = strings.ReplaceAll(text, fmt.Sprintf("{%d}", i), strconv.Itoa(v.register))
	}
	return text
}
