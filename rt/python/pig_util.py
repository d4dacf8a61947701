"""The decorators that give a UDF its schema. They are also built in, as under Jython."""

import builtins
from typing import Any, Callable, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])


def _marker(attribute: str) -> Callable[[object], Callable[[Function], Function]]:
    def with_argument(argument: object) -> Callable[[Function], Function]:
        def mark(function: Function) -> Function:
            setattr(function, attribute, argument)
            return function

        return mark

    return with_argument


outputSchema = _marker("outputSchema")
outputSchemaFunction = _marker("outputSchemaFunction")
schemaFunction = _marker("schemaFunction")

vars(builtins).update(
    outputSchema=outputSchema, outputSchemaFunction=outputSchemaFunction, schemaFunction=schemaFunction
)
