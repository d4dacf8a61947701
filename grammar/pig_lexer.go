// Code generated from PigLexer.g4 by ANTLR 4.13.2. DO NOT EDIT.

package grammar

import (
	"fmt"
	"github.com/antlr4-go/antlr/v4"
	"sync"
	"unicode"
)

// Suppress unused import error
var _ = fmt.Printf
var _ = sync.Once{}
var _ = unicode.IsLetter

type PigLexer struct {
	*antlr.BaseLexer
	channelNames []string
	modeNames    []string
	// TODO: EOF string
}

var PigLexerLexerStaticData struct {
	once                   sync.Once
	serializedATN          []int32
	ChannelNames           []string
	ModeNames              []string
	LiteralNames           []string
	SymbolicNames          []string
	RuleNames              []string
	PredictionContextCache *antlr.PredictionContextCache
	atn                    *antlr.ATN
	decisionToDFA          []*antlr.DFA
}

func piglexerLexerInit() {
	staticData := &PigLexerLexerStaticData
	staticData.ChannelNames = []string{
		"DEFAULT_TOKEN_CHANNEL", "HIDDEN",
	}
	staticData.ModeNames = []string{
		"DEFAULT_MODE", "COMMAND_LINE",
	}
	staticData.LiteralNames = []string{
		"", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "",
		"", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "",
		"", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "",
		"", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "",
		"", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "",
		"", "", "", "", "", "", "", "", "'=>'", "'=='", "'!='", "'<='", "'>='",
		"'<'", "'>'", "'='", "'+'", "'-'", "'*'", "'/'", "'%'", "'?'", "':'",
		"';'", "','", "'..'", "'.'", "'#'", "'@'", "'('", "')'", "'{'", "'}'",
		"'['", "']'",
	}
	staticData.SymbolicNames = []string{
		"", "ALL", "AND", "ANY", "AS", "ASC", "ASSERT", "BAG", "BY", "CACHE",
		"CASE", "COGROUP", "CROSS", "CUBE", "DEFINE", "DENSE", "DESC", "DESCRIBE",
		"DISTINCT", "DUMP", "ELSE", "END", "EQ", "FALSE", "FILTER", "FLATTEN",
		"FOREACH", "FULL", "GENERATE", "GROUP", "GT", "GTE", "IF", "IMPORT",
		"IN", "INNER", "INPUT", "INTO", "IS", "JOIN", "LEFT", "LIMIT", "LOAD",
		"LT", "LTE", "MAP", "MAPREDUCE", "MATCHES", "NATIVE", "NEQ", "NOT",
		"NULL", "ONSCHEMA", "OR", "ORDER", "OTHERWISE", "OUTER", "OUTPUT", "PARALLEL",
		"PARTITION", "RANK", "RETURNS", "RIGHT", "ROLLUP", "SAMPLE", "SHIP",
		"SPLIT", "STDERR", "STDIN", "STDOUT", "STORE", "STREAM", "THEN", "THROUGH",
		"TRUE", "TUPLE", "UNION", "USING", "WHEN", "FUNCTION", "CAST_OPEN",
		"SORT_OPEN", "MAP_KEY", "COMMAND", "MACRO_BODY", "WORD", "SHORTCUT",
		"POSITION", "NUMBER", "OPEN_NUMBER", "STRING", "DOUBLE_QUOTED", "BACKTICKS",
		"ARROW", "EQUAL", "NOT_EQUAL", "LESS_EQUAL", "GREATER_EQUAL", "LESS",
		"GREATER", "ASSIGN", "PLUS", "MINUS", "STAR", "SLASH", "PERCENT", "QUESTION",
		"COLON", "SEMICOLON", "COMMA", "DOTS", "DOT", "HASH", "AT", "OPEN_PAREN",
		"CLOSE_PAREN", "OPEN_BRACE", "CLOSE_BRACE", "OPEN_BRACKET", "CLOSE_BRACKET",
		"SPACE", "LINE_COMMENT", "BLOCK_COMMENT", "UNCLOSED_COMMENT", "STRAY",
		"ARGUMENTS", "LINE_END",
	}
	staticData.RuleNames = []string{
		"WORD", "SHORTCUT", "POSITION", "NUMBER", "OPEN_NUMBER", "STRING", "DOUBLE_QUOTED",
		"BACKTICKS", "ARROW", "EQUAL", "NOT_EQUAL", "LESS_EQUAL", "GREATER_EQUAL",
		"LESS", "GREATER", "ASSIGN", "PLUS", "MINUS", "STAR", "SLASH", "PERCENT",
		"QUESTION", "COLON", "SEMICOLON", "COMMA", "DOTS", "DOT", "HASH", "AT",
		"OPEN_PAREN", "CLOSE_PAREN", "OPEN_BRACE", "CLOSE_BRACE", "OPEN_BRACKET",
		"CLOSE_BRACKET", "SPACE", "LINE_COMMENT", "BLOCK_COMMENT", "UNCLOSED_COMMENT",
		"STRAY", "NAME", "DIGIT", "COMMENT_TEXT", "ARGUMENTS", "LINE_END", "LINE_STRAY",
	}
	staticData.PredictionContextCache = antlr.NewPredictionContextCache()
	staticData.serializedATN = []int32{
		4, 0, 126, 363, 6, -1, 6, -1, 2, 0, 7, 0, 2, 1, 7, 1, 2, 2, 7, 2, 2, 3,
		7, 3, 2, 4, 7, 4, 2, 5, 7, 5, 2, 6, 7, 6, 2, 7, 7, 7, 2, 8, 7, 8, 2, 9,
		7, 9, 2, 10, 7, 10, 2, 11, 7, 11, 2, 12, 7, 12, 2, 13, 7, 13, 2, 14, 7,
		14, 2, 15, 7, 15, 2, 16, 7, 16, 2, 17, 7, 17, 2, 18, 7, 18, 2, 19, 7, 19,
		2, 20, 7, 20, 2, 21, 7, 21, 2, 22, 7, 22, 2, 23, 7, 23, 2, 24, 7, 24, 2,
		25, 7, 25, 2, 26, 7, 26, 2, 27, 7, 27, 2, 28, 7, 28, 2, 29, 7, 29, 2, 30,
		7, 30, 2, 31, 7, 31, 2, 32, 7, 32, 2, 33, 7, 33, 2, 34, 7, 34, 2, 35, 7,
		35, 2, 36, 7, 36, 2, 37, 7, 37, 2, 38, 7, 38, 2, 39, 7, 39, 2, 40, 7, 40,
		2, 41, 7, 41, 2, 42, 7, 42, 2, 43, 7, 43, 2, 44, 7, 44, 2, 45, 7, 45, 1,
		0, 1, 0, 1, 0, 1, 0, 1, 0, 5, 0, 100, 8, 0, 10, 0, 12, 0, 103, 9, 0, 1,
		1, 1, 1, 1, 1, 1, 1, 1, 1, 3, 1, 110, 8, 1, 1, 2, 1, 2, 4, 2, 114, 8, 2,
		11, 2, 12, 2, 115, 1, 3, 4, 3, 119, 8, 3, 11, 3, 12, 3, 120, 1, 3, 1, 3,
		5, 3, 125, 8, 3, 10, 3, 12, 3, 128, 9, 3, 3, 3, 130, 8, 3, 1, 3, 1, 3,
		4, 3, 134, 8, 3, 11, 3, 12, 3, 135, 3, 3, 138, 8, 3, 1, 3, 1, 3, 3, 3,
		142, 8, 3, 1, 3, 4, 3, 145, 8, 3, 11, 3, 12, 3, 146, 3, 3, 149, 8, 3, 1,
		3, 1, 3, 1, 3, 3, 3, 154, 8, 3, 1, 4, 1, 4, 5, 4, 158, 8, 4, 10, 4, 12,
		4, 161, 9, 4, 1, 4, 1, 4, 1, 5, 1, 5, 1, 5, 1, 5, 5, 5, 169, 8, 5, 10,
		5, 12, 5, 172, 9, 5, 1, 5, 1, 5, 1, 6, 1, 6, 1, 6, 1, 6, 5, 6, 180, 8,
		6, 10, 6, 12, 6, 183, 9, 6, 1, 6, 1, 6, 1, 7, 1, 7, 5, 7, 189, 8, 7, 10,
		7, 12, 7, 192, 9, 7, 1, 7, 1, 7, 1, 8, 1, 8, 1, 8, 1, 9, 1, 9, 1, 9, 1,
		10, 1, 10, 1, 10, 1, 11, 1, 11, 1, 11, 1, 12, 1, 12, 1, 12, 1, 13, 1, 13,
		1, 14, 1, 14, 1, 15, 1, 15, 1, 16, 1, 16, 1, 17, 1, 17, 1, 18, 1, 18, 1,
		19, 1, 19, 1, 20, 1, 20, 1, 21, 1, 21, 1, 22, 1, 22, 1, 23, 1, 23, 1, 24,
		1, 24, 1, 25, 1, 25, 1, 25, 1, 26, 1, 26, 1, 27, 1, 27, 1, 28, 1, 28, 1,
		29, 1, 29, 1, 30, 1, 30, 1, 31, 1, 31, 1, 32, 1, 32, 1, 33, 1, 33, 1, 34,
		1, 34, 1, 35, 1, 35, 1, 35, 4, 35, 259, 8, 35, 11, 35, 12, 35, 260, 1,
		35, 1, 35, 1, 36, 1, 36, 1, 36, 1, 36, 5, 36, 269, 8, 36, 10, 36, 12, 36,
		272, 9, 36, 1, 36, 1, 36, 1, 37, 1, 37, 1, 37, 1, 37, 1, 37, 4, 37, 281,
		8, 37, 11, 37, 12, 37, 282, 1, 37, 1, 37, 1, 37, 1, 37, 1, 38, 1, 38, 1,
		38, 1, 38, 1, 38, 5, 38, 294, 8, 38, 10, 38, 12, 38, 297, 9, 38, 1, 38,
		1, 38, 1, 39, 1, 39, 5, 39, 303, 8, 39, 10, 39, 12, 39, 306, 9, 39, 1,
		40, 1, 40, 1, 40, 1, 40, 5, 40, 312, 8, 40, 10, 40, 12, 40, 315, 9, 40,
		1, 41, 1, 41, 1, 42, 1, 42, 4, 42, 321, 8, 42, 11, 42, 12, 42, 322, 1,
		42, 5, 42, 326, 8, 42, 10, 42, 12, 42, 329, 9, 42, 1, 43, 1, 43, 1, 43,
		1, 43, 5, 43, 335, 8, 43, 10, 43, 12, 43, 338, 9, 43, 1, 43, 1, 43, 1,
		43, 1, 43, 1, 43, 5, 43, 345, 8, 43, 10, 43, 12, 43, 348, 9, 43, 1, 43,
		1, 43, 1, 43, 1, 43, 4, 43, 354, 8, 43, 11, 43, 12, 43, 355, 1, 44, 1,
		44, 1, 45, 1, 45, 1, 45, 1, 45, 0, 0, 46, 2, 85, 4, 86, 6, 87, 8, 88, 10,
		89, 12, 90, 14, 91, 16, 92, 18, 93, 20, 94, 22, 95, 24, 96, 26, 97, 28,
		98, 30, 99, 32, 100, 34, 101, 36, 102, 38, 103, 40, 104, 42, 105, 44, 106,
		46, 107, 48, 108, 50, 109, 52, 110, 54, 111, 56, 112, 58, 113, 60, 114,
		62, 115, 64, 116, 66, 117, 68, 118, 70, 119, 72, 120, 74, 121, 76, 122,
		78, 123, 80, 124, 82, 0, 84, 0, 86, 0, 88, 125, 90, 126, 92, 0, 2, 0, 1,
		22, 3, 0, 101, 101, 105, 105, 113, 113, 2, 0, 69, 69, 101, 101, 2, 0, 43,
		43, 45, 45, 4, 0, 70, 70, 76, 76, 102, 102, 108, 108, 2, 0, 66, 66, 98,
		98, 4, 0, 68, 68, 73, 73, 100, 100, 105, 105, 1, 0, 255, 255, 2, 0, 39,
		39, 92, 92, 3, 0, 10, 10, 34, 34, 92, 92, 1, 0, 96, 96, 3, 0, 9, 10, 12,
		13, 32, 32, 1, 0, 10, 10, 1, 0, 128, 191, 3, 0, 65, 90, 95, 95, 97, 122,
		4, 0, 48, 57, 65, 90, 95, 95, 97, 122, 2, 0, 65, 90, 97, 122, 1, 0, 48,
		57, 1, 0, 42, 42, 2, 0, 42, 42, 47, 47, 3, 0, 10, 10, 39, 39, 92, 92, 5,
		0, 10, 10, 34, 34, 39, 39, 59, 59, 92, 92, 2, 0, 10, 10, 59, 59, 397, 0,
		2, 1, 0, 0, 0, 0, 4, 1, 0, 0, 0, 0, 6, 1, 0, 0, 0, 0, 8, 1, 0, 0, 0, 0,
		10, 1, 0, 0, 0, 0, 12, 1, 0, 0, 0, 0, 14, 1, 0, 0, 0, 0, 16, 1, 0, 0, 0,
		0, 18, 1, 0, 0, 0, 0, 20, 1, 0, 0, 0, 0, 22, 1, 0, 0, 0, 0, 24, 1, 0, 0,
		0, 0, 26, 1, 0, 0, 0, 0, 28, 1, 0, 0, 0, 0, 30, 1, 0, 0, 0, 0, 32, 1, 0,
		0, 0, 0, 34, 1, 0, 0, 0, 0, 36, 1, 0, 0, 0, 0, 38, 1, 0, 0, 0, 0, 40, 1,
		0, 0, 0, 0, 42, 1, 0, 0, 0, 0, 44, 1, 0, 0, 0, 0, 46, 1, 0, 0, 0, 0, 48,
		1, 0, 0, 0, 0, 50, 1, 0, 0, 0, 0, 52, 1, 0, 0, 0, 0, 54, 1, 0, 0, 0, 0,
		56, 1, 0, 0, 0, 0, 58, 1, 0, 0, 0, 0, 60, 1, 0, 0, 0, 0, 62, 1, 0, 0, 0,
		0, 64, 1, 0, 0, 0, 0, 66, 1, 0, 0, 0, 0, 68, 1, 0, 0, 0, 0, 70, 1, 0, 0,
		0, 0, 72, 1, 0, 0, 0, 0, 74, 1, 0, 0, 0, 0, 76, 1, 0, 0, 0, 0, 78, 1, 0,
		0, 0, 0, 80, 1, 0, 0, 0, 1, 88, 1, 0, 0, 0, 1, 90, 1, 0, 0, 0, 1, 92, 1,
		0, 0, 0, 2, 94, 1, 0, 0, 0, 4, 104, 1, 0, 0, 0, 6, 111, 1, 0, 0, 0, 8,
		137, 1, 0, 0, 0, 10, 155, 1, 0, 0, 0, 12, 164, 1, 0, 0, 0, 14, 175, 1,
		0, 0, 0, 16, 186, 1, 0, 0, 0, 18, 195, 1, 0, 0, 0, 20, 198, 1, 0, 0, 0,
		22, 201, 1, 0, 0, 0, 24, 204, 1, 0, 0, 0, 26, 207, 1, 0, 0, 0, 28, 210,
		1, 0, 0, 0, 30, 212, 1, 0, 0, 0, 32, 214, 1, 0, 0, 0, 34, 216, 1, 0, 0,
		0, 36, 218, 1, 0, 0, 0, 38, 220, 1, 0, 0, 0, 40, 222, 1, 0, 0, 0, 42, 224,
		1, 0, 0, 0, 44, 226, 1, 0, 0, 0, 46, 228, 1, 0, 0, 0, 48, 230, 1, 0, 0,
		0, 50, 232, 1, 0, 0, 0, 52, 234, 1, 0, 0, 0, 54, 237, 1, 0, 0, 0, 56, 239,
		1, 0, 0, 0, 58, 241, 1, 0, 0, 0, 60, 243, 1, 0, 0, 0, 62, 245, 1, 0, 0,
		0, 64, 247, 1, 0, 0, 0, 66, 249, 1, 0, 0, 0, 68, 251, 1, 0, 0, 0, 70, 253,
		1, 0, 0, 0, 72, 258, 1, 0, 0, 0, 74, 264, 1, 0, 0, 0, 76, 275, 1, 0, 0,
		0, 78, 288, 1, 0, 0, 0, 80, 300, 1, 0, 0, 0, 82, 307, 1, 0, 0, 0, 84, 316,
		1, 0, 0, 0, 86, 327, 1, 0, 0, 0, 88, 353, 1, 0, 0, 0, 90, 357, 1, 0, 0,
		0, 92, 359, 1, 0, 0, 0, 94, 101, 3, 82, 40, 0, 95, 96, 5, 58, 0, 0, 96,
		97, 5, 58, 0, 0, 97, 98, 1, 0, 0, 0, 98, 100, 3, 82, 40, 0, 99, 95, 1,
		0, 0, 0, 100, 103, 1, 0, 0, 0, 101, 99, 1, 0, 0, 0, 101, 102, 1, 0, 0,
		0, 102, 3, 1, 0, 0, 0, 103, 101, 1, 0, 0, 0, 104, 109, 5, 92, 0, 0, 105,
		110, 5, 100, 0, 0, 106, 107, 5, 100, 0, 0, 107, 110, 5, 101, 0, 0, 108,
		110, 7, 0, 0, 0, 109, 105, 1, 0, 0, 0, 109, 106, 1, 0, 0, 0, 109, 108,
		1, 0, 0, 0, 110, 5, 1, 0, 0, 0, 111, 113, 5, 36, 0, 0, 112, 114, 3, 84,
		41, 0, 113, 112, 1, 0, 0, 0, 114, 115, 1, 0, 0, 0, 115, 113, 1, 0, 0, 0,
		115, 116, 1, 0, 0, 0, 116, 7, 1, 0, 0, 0, 117, 119, 3, 84, 41, 0, 118,
		117, 1, 0, 0, 0, 119, 120, 1, 0, 0, 0, 120, 118, 1, 0, 0, 0, 120, 121,
		1, 0, 0, 0, 121, 129, 1, 0, 0, 0, 122, 126, 5, 46, 0, 0, 123, 125, 3, 84,
		41, 0, 124, 123, 1, 0, 0, 0, 125, 128, 1, 0, 0, 0, 126, 124, 1, 0, 0, 0,
		126, 127, 1, 0, 0, 0, 127, 130, 1, 0, 0, 0, 128, 126, 1, 0, 0, 0, 129,
		122, 1, 0, 0, 0, 129, 130, 1, 0, 0, 0, 130, 138, 1, 0, 0, 0, 131, 133,
		5, 46, 0, 0, 132, 134, 3, 84, 41, 0, 133, 132, 1, 0, 0, 0, 134, 135, 1,
		0, 0, 0, 135, 133, 1, 0, 0, 0, 135, 136, 1, 0, 0, 0, 136, 138, 1, 0, 0,
		0, 137, 118, 1, 0, 0, 0, 137, 131, 1, 0, 0, 0, 138, 148, 1, 0, 0, 0, 139,
		141, 7, 1, 0, 0, 140, 142, 7, 2, 0, 0, 141, 140, 1, 0, 0, 0, 141, 142,
		1, 0, 0, 0, 142, 144, 1, 0, 0, 0, 143, 145, 3, 84, 41, 0, 144, 143, 1,
		0, 0, 0, 145, 146, 1, 0, 0, 0, 146, 144, 1, 0, 0, 0, 146, 147, 1, 0, 0,
		0, 147, 149, 1, 0, 0, 0, 148, 139, 1, 0, 0, 0, 148, 149, 1, 0, 0, 0, 149,
		153, 1, 0, 0, 0, 150, 154, 7, 3, 0, 0, 151, 152, 7, 4, 0, 0, 152, 154,
		7, 5, 0, 0, 153, 150, 1, 0, 0, 0, 153, 151, 1, 0, 0, 0, 153, 154, 1, 0,
		0, 0, 154, 9, 1, 0, 0, 0, 155, 159, 5, 254, 0, 0, 156, 158, 8, 6, 0, 0,
		157, 156, 1, 0, 0, 0, 158, 161, 1, 0, 0, 0, 159, 157, 1, 0, 0, 0, 159,
		160, 1, 0, 0, 0, 160, 162, 1, 0, 0, 0, 161, 159, 1, 0, 0, 0, 162, 163,
		5, 255, 0, 0, 163, 11, 1, 0, 0, 0, 164, 170, 5, 39, 0, 0, 165, 169, 8,
		7, 0, 0, 166, 167, 5, 92, 0, 0, 167, 169, 9, 0, 0, 0, 168, 165, 1, 0, 0,
		0, 168, 166, 1, 0, 0, 0, 169, 172, 1, 0, 0, 0, 170, 168, 1, 0, 0, 0, 170,
		171, 1, 0, 0, 0, 171, 173, 1, 0, 0, 0, 172, 170, 1, 0, 0, 0, 173, 174,
		5, 39, 0, 0, 174, 13, 1, 0, 0, 0, 175, 181, 5, 34, 0, 0, 176, 180, 8, 8,
		0, 0, 177, 178, 5, 92, 0, 0, 178, 180, 9, 0, 0, 0, 179, 176, 1, 0, 0, 0,
		179, 177, 1, 0, 0, 0, 180, 183, 1, 0, 0, 0, 181, 179, 1, 0, 0, 0, 181,
		182, 1, 0, 0, 0, 182, 184, 1, 0, 0, 0, 183, 181, 1, 0, 0, 0, 184, 185,
		5, 34, 0, 0, 185, 15, 1, 0, 0, 0, 186, 190, 5, 96, 0, 0, 187, 189, 8, 9,
		0, 0, 188, 187, 1, 0, 0, 0, 189, 192, 1, 0, 0, 0, 190, 188, 1, 0, 0, 0,
		190, 191, 1, 0, 0, 0, 191, 193, 1, 0, 0, 0, 192, 190, 1, 0, 0, 0, 193,
		194, 5, 96, 0, 0, 194, 17, 1, 0, 0, 0, 195, 196, 5, 61, 0, 0, 196, 197,
		5, 62, 0, 0, 197, 19, 1, 0, 0, 0, 198, 199, 5, 61, 0, 0, 199, 200, 5, 61,
		0, 0, 200, 21, 1, 0, 0, 0, 201, 202, 5, 33, 0, 0, 202, 203, 5, 61, 0, 0,
		203, 23, 1, 0, 0, 0, 204, 205, 5, 60, 0, 0, 205, 206, 5, 61, 0, 0, 206,
		25, 1, 0, 0, 0, 207, 208, 5, 62, 0, 0, 208, 209, 5, 61, 0, 0, 209, 27,
		1, 0, 0, 0, 210, 211, 5, 60, 0, 0, 211, 29, 1, 0, 0, 0, 212, 213, 5, 62,
		0, 0, 213, 31, 1, 0, 0, 0, 214, 215, 5, 61, 0, 0, 215, 33, 1, 0, 0, 0,
		216, 217, 5, 43, 0, 0, 217, 35, 1, 0, 0, 0, 218, 219, 5, 45, 0, 0, 219,
		37, 1, 0, 0, 0, 220, 221, 5, 42, 0, 0, 221, 39, 1, 0, 0, 0, 222, 223, 5,
		47, 0, 0, 223, 41, 1, 0, 0, 0, 224, 225, 5, 37, 0, 0, 225, 43, 1, 0, 0,
		0, 226, 227, 5, 63, 0, 0, 227, 45, 1, 0, 0, 0, 228, 229, 5, 58, 0, 0, 229,
		47, 1, 0, 0, 0, 230, 231, 5, 59, 0, 0, 231, 49, 1, 0, 0, 0, 232, 233, 5,
		44, 0, 0, 233, 51, 1, 0, 0, 0, 234, 235, 5, 46, 0, 0, 235, 236, 5, 46,
		0, 0, 236, 53, 1, 0, 0, 0, 237, 238, 5, 46, 0, 0, 238, 55, 1, 0, 0, 0,
		239, 240, 5, 35, 0, 0, 240, 57, 1, 0, 0, 0, 241, 242, 5, 64, 0, 0, 242,
		59, 1, 0, 0, 0, 243, 244, 5, 40, 0, 0, 244, 61, 1, 0, 0, 0, 245, 246, 5,
		41, 0, 0, 246, 63, 1, 0, 0, 0, 247, 248, 5, 123, 0, 0, 248, 65, 1, 0, 0,
		0, 249, 250, 5, 125, 0, 0, 250, 67, 1, 0, 0, 0, 251, 252, 5, 91, 0, 0,
		252, 69, 1, 0, 0, 0, 253, 254, 5, 93, 0, 0, 254, 71, 1, 0, 0, 0, 255, 259,
		7, 10, 0, 0, 256, 257, 5, 194, 0, 0, 257, 259, 5, 160, 0, 0, 258, 255,
		1, 0, 0, 0, 258, 256, 1, 0, 0, 0, 259, 260, 1, 0, 0, 0, 260, 258, 1, 0,
		0, 0, 260, 261, 1, 0, 0, 0, 261, 262, 1, 0, 0, 0, 262, 263, 6, 35, 0, 0,
		263, 73, 1, 0, 0, 0, 264, 265, 5, 45, 0, 0, 265, 266, 5, 45, 0, 0, 266,
		270, 1, 0, 0, 0, 267, 269, 8, 11, 0, 0, 268, 267, 1, 0, 0, 0, 269, 272,
		1, 0, 0, 0, 270, 268, 1, 0, 0, 0, 270, 271, 1, 0, 0, 0, 271, 273, 1, 0,
		0, 0, 272, 270, 1, 0, 0, 0, 273, 274, 6, 36, 0, 0, 274, 75, 1, 0, 0, 0,
		275, 276, 5, 47, 0, 0, 276, 277, 5, 42, 0, 0, 277, 278, 1, 0, 0, 0, 278,
		280, 3, 86, 42, 0, 279, 281, 5, 42, 0, 0, 280, 279, 1, 0, 0, 0, 281, 282,
		1, 0, 0, 0, 282, 280, 1, 0, 0, 0, 282, 283, 1, 0, 0, 0, 283, 284, 1, 0,
		0, 0, 284, 285, 5, 47, 0, 0, 285, 286, 1, 0, 0, 0, 286, 287, 6, 37, 0,
		0, 287, 77, 1, 0, 0, 0, 288, 289, 5, 47, 0, 0, 289, 290, 5, 42, 0, 0, 290,
		291, 1, 0, 0, 0, 291, 295, 3, 86, 42, 0, 292, 294, 5, 42, 0, 0, 293, 292,
		1, 0, 0, 0, 294, 297, 1, 0, 0, 0, 295, 293, 1, 0, 0, 0, 295, 296, 1, 0,
		0, 0, 296, 298, 1, 0, 0, 0, 297, 295, 1, 0, 0, 0, 298, 299, 5, 0, 0, 1,
		299, 79, 1, 0, 0, 0, 300, 304, 9, 0, 0, 0, 301, 303, 7, 12, 0, 0, 302,
		301, 1, 0, 0, 0, 303, 306, 1, 0, 0, 0, 304, 302, 1, 0, 0, 0, 304, 305,
		1, 0, 0, 0, 305, 81, 1, 0, 0, 0, 306, 304, 1, 0, 0, 0, 307, 313, 7, 13,
		0, 0, 308, 312, 7, 14, 0, 0, 309, 310, 5, 36, 0, 0, 310, 312, 7, 15, 0,
		0, 311, 308, 1, 0, 0, 0, 311, 309, 1, 0, 0, 0, 312, 315, 1, 0, 0, 0, 313,
		311, 1, 0, 0, 0, 313, 314, 1, 0, 0, 0, 314, 83, 1, 0, 0, 0, 315, 313, 1,
		0, 0, 0, 316, 317, 7, 16, 0, 0, 317, 85, 1, 0, 0, 0, 318, 326, 8, 17, 0,
		0, 319, 321, 5, 42, 0, 0, 320, 319, 1, 0, 0, 0, 321, 322, 1, 0, 0, 0, 322,
		320, 1, 0, 0, 0, 322, 323, 1, 0, 0, 0, 323, 324, 1, 0, 0, 0, 324, 326,
		8, 18, 0, 0, 325, 318, 1, 0, 0, 0, 325, 320, 1, 0, 0, 0, 326, 329, 1, 0,
		0, 0, 327, 325, 1, 0, 0, 0, 327, 328, 1, 0, 0, 0, 328, 87, 1, 0, 0, 0,
		329, 327, 1, 0, 0, 0, 330, 336, 5, 39, 0, 0, 331, 335, 8, 19, 0, 0, 332,
		333, 5, 92, 0, 0, 333, 335, 8, 11, 0, 0, 334, 331, 1, 0, 0, 0, 334, 332,
		1, 0, 0, 0, 335, 338, 1, 0, 0, 0, 336, 334, 1, 0, 0, 0, 336, 337, 1, 0,
		0, 0, 337, 339, 1, 0, 0, 0, 338, 336, 1, 0, 0, 0, 339, 354, 5, 39, 0, 0,
		340, 346, 5, 34, 0, 0, 341, 345, 8, 8, 0, 0, 342, 343, 5, 92, 0, 0, 343,
		345, 8, 11, 0, 0, 344, 341, 1, 0, 0, 0, 344, 342, 1, 0, 0, 0, 345, 348,
		1, 0, 0, 0, 346, 344, 1, 0, 0, 0, 346, 347, 1, 0, 0, 0, 347, 349, 1, 0,
		0, 0, 348, 346, 1, 0, 0, 0, 349, 354, 5, 34, 0, 0, 350, 351, 5, 92, 0,
		0, 351, 354, 8, 11, 0, 0, 352, 354, 8, 20, 0, 0, 353, 330, 1, 0, 0, 0,
		353, 340, 1, 0, 0, 0, 353, 350, 1, 0, 0, 0, 353, 352, 1, 0, 0, 0, 354,
		355, 1, 0, 0, 0, 355, 353, 1, 0, 0, 0, 355, 356, 1, 0, 0, 0, 356, 89, 1,
		0, 0, 0, 357, 358, 7, 21, 0, 0, 358, 91, 1, 0, 0, 0, 359, 360, 9, 0, 0,
		0, 360, 361, 1, 0, 0, 0, 361, 362, 6, 45, 1, 0, 362, 93, 1, 0, 0, 0, 37,
		0, 1, 101, 109, 115, 120, 126, 129, 135, 137, 141, 146, 148, 153, 159,
		168, 170, 179, 181, 190, 258, 260, 270, 282, 295, 304, 311, 313, 322, 325,
		327, 334, 336, 344, 346, 353, 355, 2, 6, 0, 0, 7, 124, 0,
	}
	deserializer := antlr.NewATNDeserializer(nil)
	staticData.atn = deserializer.Deserialize(staticData.serializedATN)
	atn := staticData.atn
	staticData.decisionToDFA = make([]*antlr.DFA, len(atn.DecisionToState))
	decisionToDFA := staticData.decisionToDFA
	for index, state := range atn.DecisionToState {
		decisionToDFA[index] = antlr.NewDFA(state, index)
	}
}

// PigLexerInit initializes any static state used to implement PigLexer. By default the
// static state used to implement the lexer is lazily initialized during the first call to
// NewPigLexer(). You can call this function if you wish to initialize the static state ahead
// of time.
func PigLexerInit() {
	staticData := &PigLexerLexerStaticData
	staticData.once.Do(piglexerLexerInit)
}

// NewPigLexer produces a new lexer instance for the optional input antlr.CharStream.
func NewPigLexer(input antlr.CharStream) *PigLexer {
	PigLexerInit()
	l := new(PigLexer)
	l.BaseLexer = antlr.NewBaseLexer(input)
	staticData := &PigLexerLexerStaticData
	l.Interpreter = antlr.NewLexerATNSimulator(l, staticData.atn, staticData.decisionToDFA, staticData.PredictionContextCache)
	l.channelNames = staticData.ChannelNames
	l.modeNames = staticData.ModeNames
	l.RuleNames = staticData.RuleNames
	l.LiteralNames = staticData.LiteralNames
	l.SymbolicNames = staticData.SymbolicNames
	l.GrammarFileName = "PigLexer.g4"
	// TODO: l.EOF = antlr.TokenEOF

	return l
}

// PigLexer tokens.
const (
	PigLexerALL              = 1
	PigLexerAND              = 2
	PigLexerANY              = 3
	PigLexerAS               = 4
	PigLexerASC              = 5
	PigLexerASSERT           = 6
	PigLexerBAG              = 7
	PigLexerBY               = 8
	PigLexerCACHE            = 9
	PigLexerCASE             = 10
	PigLexerCOGROUP          = 11
	PigLexerCROSS            = 12
	PigLexerCUBE             = 13
	PigLexerDEFINE           = 14
	PigLexerDENSE            = 15
	PigLexerDESC             = 16
	PigLexerDESCRIBE         = 17
	PigLexerDISTINCT         = 18
	PigLexerDUMP             = 19
	PigLexerELSE             = 20
	PigLexerEND              = 21
	PigLexerEQ               = 22
	PigLexerFALSE            = 23
	PigLexerFILTER           = 24
	PigLexerFLATTEN          = 25
	PigLexerFOREACH          = 26
	PigLexerFULL             = 27
	PigLexerGENERATE         = 28
	PigLexerGROUP            = 29
	PigLexerGT               = 30
	PigLexerGTE              = 31
	PigLexerIF               = 32
	PigLexerIMPORT           = 33
	PigLexerIN               = 34
	PigLexerINNER            = 35
	PigLexerINPUT            = 36
	PigLexerINTO             = 37
	PigLexerIS               = 38
	PigLexerJOIN             = 39
	PigLexerLEFT             = 40
	PigLexerLIMIT            = 41
	PigLexerLOAD             = 42
	PigLexerLT               = 43
	PigLexerLTE              = 44
	PigLexerMAP              = 45
	PigLexerMAPREDUCE        = 46
	PigLexerMATCHES          = 47
	PigLexerNATIVE           = 48
	PigLexerNEQ              = 49
	PigLexerNOT              = 50
	PigLexerNULL             = 51
	PigLexerONSCHEMA         = 52
	PigLexerOR               = 53
	PigLexerORDER            = 54
	PigLexerOTHERWISE        = 55
	PigLexerOUTER            = 56
	PigLexerOUTPUT           = 57
	PigLexerPARALLEL         = 58
	PigLexerPARTITION        = 59
	PigLexerRANK             = 60
	PigLexerRETURNS          = 61
	PigLexerRIGHT            = 62
	PigLexerROLLUP           = 63
	PigLexerSAMPLE           = 64
	PigLexerSHIP             = 65
	PigLexerSPLIT            = 66
	PigLexerSTDERR           = 67
	PigLexerSTDIN            = 68
	PigLexerSTDOUT           = 69
	PigLexerSTORE            = 70
	PigLexerSTREAM           = 71
	PigLexerTHEN             = 72
	PigLexerTHROUGH          = 73
	PigLexerTRUE             = 74
	PigLexerTUPLE            = 75
	PigLexerUNION            = 76
	PigLexerUSING            = 77
	PigLexerWHEN             = 78
	PigLexerFUNCTION         = 79
	PigLexerCAST_OPEN        = 80
	PigLexerSORT_OPEN        = 81
	PigLexerMAP_KEY          = 82
	PigLexerCOMMAND          = 83
	PigLexerMACRO_BODY       = 84
	PigLexerWORD             = 85
	PigLexerSHORTCUT         = 86
	PigLexerPOSITION         = 87
	PigLexerNUMBER           = 88
	PigLexerOPEN_NUMBER      = 89
	PigLexerSTRING           = 90
	PigLexerDOUBLE_QUOTED    = 91
	PigLexerBACKTICKS        = 92
	PigLexerARROW            = 93
	PigLexerEQUAL            = 94
	PigLexerNOT_EQUAL        = 95
	PigLexerLESS_EQUAL       = 96
	PigLexerGREATER_EQUAL    = 97
	PigLexerLESS             = 98
	PigLexerGREATER          = 99
	PigLexerASSIGN           = 100
	PigLexerPLUS             = 101
	PigLexerMINUS            = 102
	PigLexerSTAR             = 103
	PigLexerSLASH            = 104
	PigLexerPERCENT          = 105
	PigLexerQUESTION         = 106
	PigLexerCOLON            = 107
	PigLexerSEMICOLON        = 108
	PigLexerCOMMA            = 109
	PigLexerDOTS             = 110
	PigLexerDOT              = 111
	PigLexerHASH             = 112
	PigLexerAT               = 113
	PigLexerOPEN_PAREN       = 114
	PigLexerCLOSE_PAREN      = 115
	PigLexerOPEN_BRACE       = 116
	PigLexerCLOSE_BRACE      = 117
	PigLexerOPEN_BRACKET     = 118
	PigLexerCLOSE_BRACKET    = 119
	PigLexerSPACE            = 120
	PigLexerLINE_COMMENT     = 121
	PigLexerBLOCK_COMMENT    = 122
	PigLexerUNCLOSED_COMMENT = 123
	PigLexerSTRAY            = 124
	PigLexerARGUMENTS        = 125
	PigLexerLINE_END         = 126
)

// PigLexerCOMMAND_LINE is the PigLexer mode.
const PigLexerCOMMAND_LINE = 1
