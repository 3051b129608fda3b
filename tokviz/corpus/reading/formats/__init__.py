"""One module a format. Running text, documents, subtitles and chats become texts; everything else a `Table`."""
