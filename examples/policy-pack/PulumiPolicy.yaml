runtime: nodejs
description: Rules for files and passwords
