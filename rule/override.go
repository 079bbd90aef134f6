package rule

// Override returns the rule as text changes it. A suffix alone, such as :T512,512,
// changes only the world, and blank text nothing. A rule without a suffix runs on the
// plane, or in r's world if keepWorld is set. A preset that brings its own world has
// that, unless r's is finite. Errors are those of Parse.
func (r Rule) Override(text string, keepWorld bool) (Rule, error) {
	return r.override(text, keepWorld, parseBody)
}

func (r Rule) override(text string, keepWorld bool, parse func(field) (Rule, *Error)) (Rule, error) {
	body, suffix, hasSuffix := newField(text).cut(":")
	next, err := r, (*Error)(nil)
	if body.text != "" {
		next, err = parse(body)
	}
	bringsWorld := next.World != World{}
	switch {
	case err != nil:
	case hasSuffix:
		next.World, err = parseWorld(suffix)
	case bringsWorld && r.World.Finite(), !bringsWorld && keepWorld:
		next.World = r.World
	}
	if err != nil {
		return Rule{}, err
	}
	if err := next.checkWorldOfRanged(); err != nil {
		return Rule{}, suffix.unsupported(err.Error())
	}
	next.World = next.worldForRange()
	return next, nil
}
