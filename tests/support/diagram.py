"""A chart's diagram, which the manual must have."""

from auditflow.agents.protocol.chart import Act, Chart, Message, Parallel, While, roles


def diagram(chart: Chart) -> str:
    """In Mermaid's language."""
    body = [*(f"participant {role}" for role in roles(chart)), *_drawn(chart)]
    return "\n".join(["sequenceDiagram", *_indented(body)])


def _drawn(chart: Chart) -> list[str]:
    drawn = []
    for line in chart:
        match line:
            case Act(role, name):
                drawn.append(f"Note over {role}: {name}")
            case Message(sender, receiver, kind):
                drawn.append(f"{sender}->>{receiver}: {kind.__name__}")
            case Parallel(branches):
                for number, branch in enumerate(branches):
                    drawn += ["and" if number else "par", *_indented(_drawn(branch))]
                drawn.append("end")
            case While(wording=wording, limit=limit, body=body):
                head = f"opt {wording}" if limit == 1 else f"loop at most {limit} times, {wording}"
                drawn += [head, *_indented(_drawn(body)), "end"]
    return drawn


def _indented(rows: list[str]) -> list[str]:
    return [f"    {row}" for row in rows]
