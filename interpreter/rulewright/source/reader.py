"""Reads YAML text into a tree with positions."""

import codecs

import yaml

from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import error
from rulewright.diagnostics.report import Report
from rulewright.source.tree import File, Map, Seq, Text, Tree


def decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def read(name: str, text: str, report: Report) -> Tree:
    file = File(name, text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))
    if len(text.encode(errors="replace")) > limits.SOURCE_BYTES:
        raise limits.exceeded(file.span(0, 1), "source", "bytes", limits.SOURCE_BYTES)
    try:
        root = yaml.compose(file.text, yaml.SafeLoader)
    except yaml.MarkedYAMLError as fault:
        at = fault.problem_mark.index if fault.problem_mark else 0
        raise error(file.span(at, at + 1), "yaml", f"This is not YAML: {fault.problem}.") from None
    except yaml.reader.ReaderError as fault:
        span = file.span(fault.position, fault.position + 1)
        raise error(span, "yaml", "A control character stands here. Delete it.") from None
    if root is None:
        raise error(file.span(0, 1), "empty-file", "This file is empty.")
    return _convert(root, file, report)


def _convert(node: yaml.Node, file: File, report: Report) -> Tree:
    start, end = node.start_mark.index, node.end_mark.index
    if isinstance(node, yaml.ScalarNode):
        if node.style in ("|", ">"):
            start = file.text.find("\n", start, end) + 1 or start
        elif node.style:
            start += 1
        return Text(node.value, file, start, end)
    span = file.span(start, end)
    if isinstance(node, yaml.SequenceNode):
        return Seq([_convert(item, file, report) for item in node.value], span)
    mapping = Map(span)
    for key_node, value_node in node.value:
        key = _convert(key_node, file, report)
        if not isinstance(key, Text):
            raise error(key.span, "yaml", "A name is needed here, before the colon.")
        if key.value in mapping:
            first = mapping.key(key.value).span.line
            message = f"`{key.value}` is given twice; the first is on line {first}."
            report.add(error(key.span, "duplicate-key", message))
        mapping.entries[key.value] = (key, _convert(value_node, file, report))
    return mapping
