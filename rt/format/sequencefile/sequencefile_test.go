package sequencefile

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pig2go/pig2go/rt"
	"github.com/pig2go/pig2go/rt/codec"
	ft "github.com/pig2go/pig2go/rt/format/internal/formattest"
	"github.com/pig2go/pig2go/rt/record"
)

// numbered gives rows like those of the files in testdata, which Hadoop wrote.
func numbered(n int) (rows []rt.Tuple, shown []string) {
	for i := range n {
		row := ft.Row(i-3, fmt.Sprint("é", i))
		if i%7 == 0 {
			row[1] = rt.TextValue("")
		}
		rows, shown = append(rows, row), append(shown, ft.Show(row))
	}
	return rows, shown
}

func TestHadoopsFiles(t *testing.T) {
	_, want := numbered(12)
	for name := range strings.FieldsSeq("DefaultNONE DefaultRECORD DefaultBLOCK GzipBLOCK BZip2BLOCK SnappyRECORD SnappyBLOCK Lz4BLOCK") {
		t.Run(name, func(t *testing.T) { ft.ExpectPieces(t, ft.Must(NewLoader()), ft.Fixture(name+".seq"), want...) })
	}
	for i, want := range []string{"-70000|1.5", "ab|true", "∅|2.5", "-3|1099511627776", "300|-9"} {
		ft.ExpectPieces(t, ft.Must(NewLoader()), ft.Fixture(fmt.Sprint("types", i, ".seq")), want)
	}
}

func TestOtherClassesLoadOnlyAsBytes(t *testing.T) {
	file := strings.Replace(ft.Fixture("types1.seq"), "BooleanWritable", "UnknownWritable", 1)
	_, _, err := ft.ReadPieces(ft.Must(NewLoader()), record.Request{}, ft.Whole, file)
	ft.ExpectError(t, err, "does not read the Java class org.apache.hadoop.io.UnknownWritable")
	ft.ExpectPieces(t, ft.Must(NewConverting("-c NullWritableConverter", "-c GenericWritableConverter")), file, "∅|\x01")
	_, err = NewConverting("", "-c a.ProtobufWritableConverter a.Message")
	ft.ExpectError(t, err, "has no converter ProtobufWritableConverter")
}

func TestDamage(t *testing.T) {
	for name, ends := range map[string]int{"DefaultNONE": 14, "SnappyBLOCK": 5} {
		ft.Damage(t, func() ft.Container { return ft.Must(NewLoader()) }, ft.Fixture(name+".seq"), ends)
	}
}

func TestEachCodecRoundTrips(t *testing.T) {
	rows, want := numbered(30_000)
	for _, class := range []string{"", codec.DefaultClass, codec.ZstdClass, codec.ForWriting(".lz4").Class} {
		storer := ft.Must(NewStorer("-c IntWritableConverter"))
		if err := storer.Configure(ft.Settings(class, nil)); err != nil {
			t.Fatal(err)
		}
		files := ft.Must(ft.Store(storer, "k:int, v:chararray", append(rows, ft.Row(nil, "left out"))...))
		ft.ExpectPieces(t, ft.Must(NewLoader()), files["part"], want...)
	}
}

func FuzzLoad(f *testing.F) {
	ft.FuzzContainer(f, func() ft.Container { return ft.Must(NewLoader()) }, "DefaultNONE.seq", "SnappyBLOCK.seq", "types0.seq")
}
