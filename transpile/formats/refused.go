package formats

import "strings"

// Refused gives, for a well-known format that pig2go does not have, the reason and a way forward.
func Refused(name string) (why string, ok bool) {
	const goFormat = "write a Go type with a Load or Store method that does"
	switch short := shortName(name); short {
	case "OrcStorage":
		return "pig2go does not read or write ORC files; convert them to Parquet, or " + goFormat, true
	case "TrevniStorage":
		return "pig2go does not read or write Trevni files; convert them to Avro or Parquet, or " + goFormat, true
	case "HiveColumnarLoader", "HiveColumnarStorage", "RCFilePigStorage":
		return "pig2go does not read or write RCFile; have Hive write the table as Parquet, or " + goFormat, true
	case "LzoJsonLoader", "LzoJsonStorage", "LzoPigStorage", "LzoTextLoader", "LzoTokenizedLoader", "LzoTokenizedStorage":
		return "pig2go does not read or write LZO; unpack the files with lzop and use the format for plain text or JSON", true
	case "HBaseStorage", "AccumuloStorage":
		store := strings.TrimSuffix(short, "Storage")
		return "pig2go does not connect to " + store + "; export the table to files, or " + goFormat, true
	case "HCatLoader", "HCatStorer":
		return "pig2go does not connect to a Hive metastore; name the table's folder instead, with the format of its files and an AS clause", true
	}
	return "", false
}
