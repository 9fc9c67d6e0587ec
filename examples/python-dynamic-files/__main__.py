import pulumi
from text_file import TextFile

greeting = TextFile("greeting", path="greeting.txt", content=pulumi.Config().get("content", "Hello"))

pulumi.export("size", greeting.size)
