"""SQuALITY (Wang, Pang, Chen, Phang and Bowman 2022): five questions on each long story."""

from pathlib import Path

from lsalab.datasets.dataset import Dataset
from lsalab.datasets.locations import require_files
from lsalab.document import Document
from lsalab.errors import about
from lsalab.readers import json_records, read_text
from lsalab.text.topic import Topic

ADDRESS = (
    "https://raw.githubusercontent.com/nyu-mll/SQuALITY/"
    "dc08d4f574639d773bc64ef3ab3527043108fb4e/data/v1-3/txt/"
)
CHECKSUMS = {
    "dev": "e9cbb1daff74b70a6cd15641ba2f602a925761759200a17c9225aca90018a42b",
    "train": "7d36b79a8fa42ee4b7203a83ab4816ff2b413d927938e3445d973d6918251832",
    "test": "5a485f30edebd16367427997ae82fac47bcd9ada9e7755c70a7d6569c0668c9c",
}


def load_squality(folder: Path, split: str = "dev", download: bool = False) -> Dataset:
    path = folder / f"{split}.jsonl"
    require_files("squality", folder, ADDRESS, {path.name: CHECKSUMS[split]}, download)
    topics, references = [], {}
    text = read_text(path)
    with about(path):
        for _, story in json_records(text):
            document = Document(story["metadata"]["passage_id"], story["document"])
            for question in story["questions"]:
                name = f"{document.id}-{question['question_number']}"
                query = question["question_text"]
                topics.append(Topic((document,), id=name, query=query, language="en"))
                references[name] = [each["response_text"] for each in question["responses"]]
    return Dataset("squality", topics, references)
