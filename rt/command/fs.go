package command

// fsCommands are the sub-commands of Hadoop's file shell.
var fsCommands = map[string]command{
	"-appendToFile":  {"LOCAL... TARGET", 2, many, "", appendToFile},
	"-cat":           {"PATH...", 1, many, "ignoreCrc", cat},
	"-chgrp":         {"[-R] GROUP PATH...", 2, many, "R", ignoreSetting},
	"-chmod":         {"[-R] MODE PATH...", 2, many, "R", changeMode},
	"-chown":         {"[-R] OWNER PATH...", 2, many, "R", ignoreSetting},
	"-copyFromLocal": {"[-f] LOCAL... TARGET", 1, many, copyFlags, put},
	"-copyToLocal":   {"[-f] SOURCE... LOCAL", 1, many, copyFlags, get},
	"-count":         {"PATH...", 1, many, "", count},
	"-cp":            {"[-f] SOURCE... TARGET", 2, many, copyFlags, copyPaths},
	"-du":            {"[-s] [-h] [PATH...]", 0, many, "s h", diskUsage},
	"-dus":           {"[PATH...]", 0, many, "h", with("s", diskUsage)},
	"-expunge":       {"", 0, 0, "immediate", func(*call) error { return nil }},
	"-get":           {"[-f] SOURCE... LOCAL", 1, many, copyFlags, get},
	"-getmerge":      {"[-nl] [-skip-empty-file] SOURCE... LOCAL", 2, many, "nl skip-empty-file", merge},
	"-head":          {"FILE", 1, 1, "", head},
	"-ls":            {"[-C] [-d] [-h] [-R] [PATH...]", 0, many, "C d h R", list},
	"-lsr":           {"[PATH...]", 0, many, "C d h", with("R", list)},
	"-mkdir":         {"[-p] FOLDER...", 1, many, "p", makeFolders},
	"-moveFromLocal": {"LOCAL... TARGET", 2, many, copyFlags, moveFromLocal},
	"-moveToLocal":   {"SOURCE... LOCAL", 2, many, copyFlags, moveToLocal},
	"-mv":            {"SOURCE... TARGET", 2, many, "", move},
	"-put":           {"[-f] LOCAL... TARGET", 1, many, copyFlags, put},
	"-rm":            {"[-f] [-r] [-skipTrash] PATH...", 1, many, removeFlags, remove},
	"-rmdir":         {"[--ignore-fail-on-non-empty] FOLDER...", 1, many, ignoreNonEmpty, removeEmpty},
	"-rmr":           {"[-f] [-skipTrash] PATH...", 1, many, removeFlags, with("r", remove)},
	"-setrep":        {"[-R] [-w] COPIES PATH...", 2, many, "R w", ignoreSetting},
	"-stat":          {"[FORMAT] PATH...", 1, many, "", stat},
	"-tail":          {"FILE", 1, 1, "", tail},
	"-test":          {"-d|-e|-f|-s|-z PATH", 1, 1, "d e f s z", test},
	"-text":          {"PATH...", 1, many, "ignoreCrc", text},
	"-touch":         {"[-c] FILE...", 1, many, "c", touch},
	"-touchz":        {"FILE...", 1, many, "", touchEmpty},
}

const (
	copyFlags      = "f p l d crc ignoreCrc ignorecrc t= q="
	removeFlags    = "f r R skipTrash safely"
	ignoreNonEmpty = "-ignore-fail-on-non-empty"
)
