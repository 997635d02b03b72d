/*
 * TableGen of every supported LLVM release, after preprocessing.
 *
 * One token decides every choice: where several alternatives can start with it, the first wins
 * (see GreedyPredictor). No parse tree is built; the labels carry what the syntax tree needs.
 */
grammar TableGen;

tokens { INVALID }

// Blocks. StatementReader walks these rules itself, so that it can recover inside a block and
// reuse unchanged statements. A property test holds it to what `file` accepts.

file : statement* EOF ;

statement
  : include
  | classHead body
  | defHead body
  | multiclassHead (block | ';')
  | defm
  | letHead (block | statement)
  | defsetHead block
  | foreachHead (block | statement)
  | ifHead (block | statement) ('else' (block | statement))?
  | defvar
  | deftype
  | assertion
  | dump
  ;

block : '{' statement* '}' ;

body : ';' | '{' (field | override | defvar | assertion | dump | include)* '}' ;

// Statements

include : 'include' path=STRING_LITERAL ;

classHead : 'class' id=ID formals=parameters? bases=parents? ;

multiclassHead : 'multiclass' id=ID formals=parameters? bases=parents? ;

defHead : 'def' id=name? bases=parents? ;

defm : 'defm' id=name? bases=parents ';' ;

letHead : 'let' items+=binding (',' items+=binding)* 'in' ;

// With two words, the first is `append` or `prepend`, which are not reserved.
// The bits are in angle brackets up to LLVM 22, and in braces after it.
binding : first=ID second=ID? (angle='<' bits=ranges '>' | '{' bits=ranges '}')? '=' val=value ;

defsetHead : 'defset' of=type id=ID '=' ;

foreachHead : 'foreach' id=ID '=' ('{' braced=ranges '}' | bare=range) 'in' ;

ifHead : 'if' condition=value 'then' ;

defvar : 'defvar' id=ID '=' val=value ';' ;

deftype : 'deftype' id=ID '=' of=type ';' ;

assertion : 'assert' condition=value ',' message=value ';' ;

dump : 'dump' message=value ';' ;

field : declared=declaration ';' ;

override : 'let' first=ID second=ID? ('{' bits=ranges '}')? '=' val=value ';' ;

declaration : open='field'? of=type id=ID ('=' val=value)? ;

parameters : '<' items+=declaration (',' items+=declaration)* '>' ;

parents : ':' items+=parent (',' items+=parent)* ;

parent : id=ID actuals=arguments? ;

arguments : '<' (items+=argument (',' items+=argument)*)? '>' ;

// Before `=` stands the parameter's name.
argument : first=value ('=' second=value)? ;

type
  : 'bit' | 'int' | 'string' | 'code' | 'dag' | ID
  | 'bits' '<' width=INTEGER '>'
  | 'list' '<' element=type '>'
  ;

// Values

value : (head=primary | bits=bitsLiteral) suffixes+=suffix* rest=paste? ;

// A value that a brace ends, since the brace starts a body.
name : head=primary suffixes+=access* rest=paste? ;

paste : '#' right=name? ;

suffix : '{' bits=ranges '}' | other=access ;

access : '.' id=ID | '[' items+=range (',' items+=range)* comma=','? ']' ;

ranges : items+=range (',' items+=range)* ;

// `3-0` is the two tokens 3 and -0.
range : from=value (('...' | '-') to=value | negated=INTEGER)? ;

primary
  : INTEGER | BINARY | 'true' | 'false' | '?' | CODE_BLOCK | STRING_LITERAL+
  | ID actuals=arguments?
  | list=listLiteral
  | tree=dagLiteral
  | call=operation
  | choice=cond
  | table=cases
  ;

bitsLiteral : '{' (items+=value (',' items+=value)*)? '}' ;

listLiteral : '[' (items+=value (',' items+=value)* ','?)? ']' ('<' element=type '>')? ;

dagLiteral : '(' operator=value (':' id=VARIABLE)? (items+=dagArgument (',' items+=dagArgument)*)? ')' ;

dagArgument : val=value (':' id=VARIABLE)? | id=VARIABLE ;

operation : OPERATOR ('<' of=type '>')? '(' (items+=value (',' items+=value)*)? ')' ;

cond : '!cond' '(' items+=value ':' items+=value (',' items+=value ':' items+=value)* ','? ')' ;

// The key, one or more cases with their values, and the default.
cases : '!switch' '(' items+=value ',' items+=value (':' items+=value ',' items+=value)+ ')' ;

// Tokens. Scanner produces them, together with the preprocessor, several times faster than a
// generated lexer in a cold JVM. A property test holds it to these rules.

ASSERT : 'assert' ;
BIT : 'bit' ;
BITS : 'bits' ;
CLASS : 'class' ;
CODE : 'code' ;
DAG : 'dag' ;
DEF : 'def' ;
DEFM : 'defm' ;
DEFSET : 'defset' ;
DEFTYPE : 'deftype' ;
DEFVAR : 'defvar' ;
DUMP : 'dump' ;
ELSE : 'else' ;
FALSE : 'false' ;
FIELD : 'field' ;
FOREACH : 'foreach' ;
IF : 'if' ;
IN : 'in' ;
INCLUDE : 'include' ;
INT : 'int' ;
LET : 'let' ;
LIST : 'list' ;
MULTICLASS : 'multiclass' ;
STRING : 'string' ;
THEN : 'then' ;
TRUE : 'true' ;
COND : '!cond' ;
SWITCH : '!switch' ;

COLON : ':' ;
SEMICOLON : ';' ;
COMMA : ',' ;
EQUALS : '=' ;
QUESTION : '?' ;
HASH : '#' ;
MINUS : '-' ;
DOT : '.' ;
ELLIPSIS : '...' ;
LESS : '<' ;
GREATER : '>' ;
OPEN_PAREN : '(' ;
CLOSE_PAREN : ')' ;
OPEN_BRACKET : '[' ;
CLOSE_BRACKET : ']' ;
OPEN_BRACE : '{' ;
CLOSE_BRACE : '}' ;

INTEGER : [+-]? [0-9]+ | '0x' [0-9a-fA-F]+ ;
BINARY : '0b' [01]+ ;
ID : [0-9]* WORD ;
VARIABLE : '$' WORD ;
OPERATOR : '!' [a-zA-Z]+ ;
STRING_LITERAL : '"' (~["\\\r\n] | '\\' [\\'"tn])* '"' ;
CODE_BLOCK : '[{' (~'}' | '}' ~']')* '}]' ;

SPACE : [ \t\r\n]+ -> skip ;
LINE_COMMENT : '//' ~[\r\n]* -> skip ;
COMMENT : '/*' (COMMENT | .)*? '*/' -> skip ;

fragment WORD : [a-zA-Z_] [a-zA-Z_0-9]* ;
