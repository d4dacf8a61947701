package formats

import "strings"

// Refused gives, for a well-known format that pig2go does not have, the reason and a way forward.
func Refused(name string) (why string, ok bool) {
	const goFormat = "write a Go type with a Load or Store method that does"
	switch short := shortName(name); short {
	case "OrcStorage":
		return "pig2go does not read or write ORC files; convert them to delimited text or JSON, or " + goFormat, true
	case "AvroStorage", "TrevniStorage":
		return "pig2go does not read or write Avro files; convert them to JSON and use JsonLoader, or " + goFormat, true
	case "ParquetLoader", "ParquetStorer":
		return "pig2go does not read or write Parquet files; convert them to delimited text or JSON, or " + goFormat, true
	case "SequenceFileLoader", "SequenceFileStorage":
		return "pig2go does not read or write sequence files; convert them with `hadoop fs -text`, or " + goFormat, true
	case "HBaseStorage", "AccumuloStorage":
		store := strings.TrimSuffix(short, "Storage")
		return "pig2go does not connect to " + store + "; export the table to files, or " + goFormat, true
	case "HCatLoader", "HCatStorer":
		return "pig2go does not connect to a Hive metastore; name the table's folder instead, with the format of its files and an AS clause", true
	}
	return "", false
}
