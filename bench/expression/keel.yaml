name: Expression
