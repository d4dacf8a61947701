package s3

import (
	"cmp"
	"errors"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/minio/minio-go/v7/pkg/credentials"
	"gopkg.in/ini.v1"
)

// roleTimeout keeps the search for a role short on a machine that has none.
const roleTimeout = 5 * time.Second

var (
	errNoCredentials = errors.New("there are no credentials for S3; set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE; " +
		"for a public bucket, SET fs.s3a.aws.credentials.provider 'org.apache.hadoop.fs.s3a.AnonymousAWSCredentialsProvider'")
	errAssumedRole = errors.New("pig2go does not assume the role in role_arn or fs.s3a.assumed.role.arn; " +
		"put the role's credentials in the environment, as `aws configure export-credentials --format env` prints them")
	errHalfKeys   = errors.New("an S3 access key is given without its secret key, or a secret key without its access key")
	errBadProfile = errors.New("the AWS profile gives no credentials; check AWS_PROFILE and AWS's shared files, or run `aws sso login`")
)

// credentials takes the first source that is configured. One that is configured wrongly is an error,
// as going on to the next would act under another identity.
func (c config) credentials() (*credentials.Credentials, error) {
	id := cmp.Or(c.setting("access.key"), c.settings["fs.s3n.awsAccessKeyId"], c.settings["fs.s3.awsAccessKeyId"])
	secret := cmp.Or(c.setting("secret.key"), c.settings["fs.s3n.awsSecretAccessKey"], c.settings["fs.s3.awsSecretAccessKey"])
	token := c.setting("session.token")
	if id+secret == "" {
		id, secret, token = os.Getenv("AWS_ACCESS_KEY_ID"), os.Getenv("AWS_SECRET_ACCESS_KEY"), os.Getenv("AWS_SESSION_TOKEN")
	}
	providers := c.setting("aws.credentials.provider")
	switch {
	case c.setting("assumed.role.arn") != "":
		return nil, errAssumedRole
	case strings.Contains(providers, "Anonymous") && !strings.Contains(providers, ","):
		return credentials.NewStatic("", "", "", credentials.SignatureAnonymous), nil
	case id != "" && secret != "":
		return credentials.NewStaticV4(id, secret, token), nil
	case id+secret != "":
		return nil, errHalfKeys
	case c.profile["role_arn"] != "":
		return nil, errAssumedRole
	}
	if profile, err := c.profileCredentials(); profile != nil || err != nil {
		return profile, err
	}
	return c.roleCredentials()
}

// profileCredentials gives nil if the profile has none, and nobody asked for it.
func (c config) profileCredentials() (*credentials.Credentials, error) {
	profile := credentials.NewFileAWSCredentials("", "")
	value, err := profile.GetWithContext(nil)
	named := os.Getenv("AWS_PROFILE") != "" || c.profile["sso_role_name"] != "" || c.profile["credential_process"] != ""
	switch {
	case err == nil && value.AccessKeyID != "":
		return profile, nil
	case err != nil && named, ini.IsErrDelimiterNotFound(err):
		// The library's error may quote a line that holds a secret.
		return nil, errBadProfile
	}
	return nil, nil
}

// roleCredentials asks for those of the pod, container or instance.
func (c config) roleCredentials() (*credentials.Credentials, error) {
	provided := cmp.Or(os.Getenv("AWS_WEB_IDENTITY_TOKEN_FILE"), os.Getenv("AWS_CONTAINER_CREDENTIALS_RELATIVE_URI"), os.Getenv("AWS_CONTAINER_CREDENTIALS_FULL_URI"))
	if provided == "" && strings.EqualFold(os.Getenv("AWS_EC2_METADATA_DISABLED"), "true") {
		return nil, errNoCredentials
	}
	role := credentials.New(&credentials.IAM{Region: c.region(), Client: &http.Client{Timeout: roleTimeout}})
	if _, err := role.GetWithContext(nil); err != nil {
		return nil, errNoCredentials
	}
	return role, nil
}
