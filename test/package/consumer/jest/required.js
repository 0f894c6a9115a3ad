require("./checks.cjs")(require("dodgekit"), require("dodgekit/pool"));
