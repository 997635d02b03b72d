// The part of C++ in which backends write predicates and set up lowering.
//
// It is read in two steps. The rules under `body` find the control flow and leave each condition
// and plain statement as a run of balanced tokens. Such a run is parsed from `clause` only when
// somebody needs its meaning, so C++ outside the subset spoils one clause and not the function.
grammar Cpp;

// Control flow

body : statement* EOF;

block : '{' statement* '}';

statement
  : block                                                          # blockStatement
  | 'if' 'constexpr'? head statement ('else' statement)?           # ifStatement
  | 'for' head statement                                           # forStatement
  | 'while' head statement                                         # whileStatement
  | 'do' statement 'while' head ';'                                # doStatement
  | 'switch' head statement                                        # switchStatement
  | ('case' piece+ | 'default') ':'                                # labelStatement
  | 'return' (piece | ':')* ';'                                    # returnStatement
  | keyword=('break' | 'continue') ';'                             # jumpStatement
  | directives                                                     # directivesStatement
  | Include                                                        # includeStatement
  | (word | parens | brackets) (piece | ':')* ';'                  # plainStatement
  | ';'                                                            # emptyStatement
  ;

directives : IfDirective statement* (ElseDirective otherwise)* EndifDirective;

otherwise : statement*;

head : '(' (piece | ';' | ':')* ')';

piece : word | parens | brackets | braces;

parens : '(' inner* ')';

brackets : '[' inner* ']';

braces : '{' inner* '}';

inner : parens | brackets | braces | ~('(' | ')' | '[' | ']' | '{' | '}');

word
  : ~( '(' | ')' | '[' | ']' | '{' | '}' | ';' | ':'
     | 'if' | 'else' | 'for' | 'while' | 'do' | 'switch' | 'case' | 'default'
     | 'return' | 'break' | 'continue'
     | IfDirective | ElseDirective | EndifDirective | Include)
  ;

// Clauses

clause : (declaration | expression (',' expression)*) EOF;

value : (initializers | expression) EOF;

parameters : (parameter (',' parameter)*)? EOF;

declaration : type declarator (',' declarator)*;

declarator
  : indirection* Name ('[' expression? ']')* ('=' argument | initializers | arguments)?
  ;

parameter : type indirection* Name? ('=' argument)?;

type : qualifier* (Builtin+ | name templateArguments? ('::' Name)?) 'const'?;

qualifier : 'const' | 'constexpr' | 'static' | 'inline' | 'typename';

indirection : '*' 'const'? | '&' | '&&';

name : '::'? Name ('::' Name)*;

templateArguments : '<' (templateArgument (',' templateArgument)*)? '>';

templateArgument : type indirection* | Integer;

arguments : '(' (argument (',' argument)*)? ')';

initializers : '{' (argument (',' argument)* ','?)? '}';

argument : initializers | expression;

// Operators are listed flat and given their precedence when the tree is built.
expression : operand (operator operand)* ('?' expression ':' expression | assign argument)?;

operator
  : '*' | '/' | '%' | '+' | '-' | '<<' | '>' '>' | '<' | '>' | '<=' | '>=' | '==' | '!='
  | '&' | '^' | '|' | '&&' | '||'
  ;

assign : '=' | '+=' | '-=' | '*=' | '/=' | '%=' | '&=' | '|=' | '^=' | '<<=' | '>>=';

operand
  : prefix=('!' | '~' | '-' | '+' | '*' | '&' | '++' | '--') operand   # prefixOperand
  | '(' 'const'? Builtin+ ')' operand                                  # builtinCast
  | '(' name ')' primary suffix*                                       # namedCast
  | primary suffix*                                                    # plainOperand
  ;

suffix
  : arguments                                                      # callSuffix
  | ('.' | '->') Name (templateArguments? arguments)?              # memberSuffix
  | '[' expression ']'                                             # indexSuffix
  | step=('++' | '--')                                             # stepSuffix
  ;

primary
  : Integer                                                        # integerPrimary
  | Real                                                           # realPrimary
  | Text+                                                          # textPrimary
  | '(' expression ')'                                             # groupPrimary
  | Builtin arguments                                              # builtinPrimary
  | name (templateArguments ('::' Name)?)? (arguments | initializers)  # callPrimary
  | name                                                           # namePrimary
  | brackets ('(' (parameter (',' parameter)*)? ')')? ('->' type)? block  # lambdaPrimary
  ;

// Tokens

Builtin
  : 'auto' | 'void' | 'bool' | 'char' | 'short' | 'int' | 'long' | 'signed' | 'unsigned'
  | 'float' | 'double' | 'size_t' | 'u'? 'int' ('8' | '16' | '32' | '64') '_t'
  ;

Name : [A-Za-z_] [A-Za-z_0-9]*;

Real : ([0-9]+ '.' [0-9]* | '.' [0-9]+) ([eE] [+-]? [0-9]+)? [fF]?;

Integer : [0-9] [0-9A-Za-z']*;

Text : '"' (~["\\\r\n] | '\\' .)* '"' | '\'' (~['\\\r\n] | '\\' .)+ '\'';

IfDirective : Hash 'if' RestOfLine;

ElseDirective : Hash 'el' RestOfLine;

EndifDirective : Hash 'endif' RestOfLine;

Include : Hash 'include' RestOfLine;

OtherDirective : Hash RestOfLine -> skip;

Attribute : '[[' [a-z_:]+ ']]' -> skip;

Comment : ('//' ~[\n]* | '/*' .*? '*/') -> skip;

Space : [ \t\r\n\f]+ -> skip;

Other : .;

fragment Hash : '#' [ \t]*;

fragment RestOfLine : ('\\' '\r'? '\n' | ~[\n])*;
